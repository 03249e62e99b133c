### What the window says of sessions, their history and the question box.

## Sessions

sessions = Sessions
new-session = New session
filter-sessions = Filter by title
no-sessions = Your sessions will be listed here.
no-matching-sessions = No title matches.
older-sessions = Show older sessions
group-today = Today
group-yesterday = Yesterday
group-week = Previous 7 days
session-running = Running
delete-session = Delete “{ $title }”
delete-session-title = Delete this session?
delete-session-warning = “{ $title }” will be deleted with its answers and stored sources. This cannot be undone.
export = Export
export-answer = Export this answer
export-as = { $format ->
        [html] Web page
        [docx] Word
        [pdf] PDF (print)
        [bib] BibTeX, the sources only
        [ris] RIS, the sources only
        [json] JSON, with every step
       *[md] Markdown
    }
exported = Exported to { $path }
backup = Backup and import
backup-all = Back up all sessions
backup-import = Import…
imported = Imported { $count } { $count ->
        [one] session
       *[other] sessions
    }

## The question box

question = Question
ask-first = Ask a question
ask-follow-up = Ask a follow-up
send = Send
sending = Sending
stop = Stop
attach = Attach files
attachments = Attachments
detach = Remove { $name }
no-model = Quotations only
no-model-detail = No model
picker = Model: { $name }
picker-add = Add a model…
drop-title = Drop to attach
drop-formats = PDFs and text are read as sources; CSV, JSON, spreadsheets and SQLite files as tables. Any other file is kept with the session.
