### What the window says of sessions, their history and the question box.

## Sessions

sessions = Sessions
new-session = New session
no-sessions = Your sessions will be listed here. Later you can search every question, answer and source in them.
sidebar-hide = Hide sessions
sidebar-show = Show sessions
older-sessions = Show older sessions
group-pinned = Pinned
group-today = Today
group-yesterday = Yesterday
group-week = Previous 7 days
session-state = { $state ->
        [waiting] Waiting for you
        [answered] New answer
        [unanswered] Ended without an answer
       *[running] Running
    }
session-menu = More for “{ $title }”
session-rename = Rename
session-title = Title of the session
session-pin = Pin
session-unpin = Unpin
session-deleted = Deleted “{ $title }”
session-undo-delete = Undo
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
imported = { $count ->
        [0] Everything in this file is here already
        [one] Imported 1 session
       *[other] Imported { $count } sessions
    }

## Searching the history

history-search = Search history
history-clear = Clear the search
history-results = Search results
history-found = Found in { $count } { $count ->
        [one] session
       *[other] sessions
    }
history-in-turn = { $part ->
        [question] Question
       *[answer] Answer
    }
history-in-source = Source: { $title }
history-nothing = Nothing found for “{ $query }”
history-nothing-help = Titles, questions, answers and sources are searched for all of your words. Try fewer, or just the start of one.
history-more = Only { $count } sessions are shown. Add a word to narrow the search.

## Find

find-label = Find in this conversation
find-count = { $number } of { $count }
find-nothing = No matches
find-close = Close Find

## Versions of a turn

ask-again = Ask again, and keep this answer
question-edit = Edit the question
question-edit-help = The earlier version is kept, with all that followed it.
version-position = Version { $number } of { $count }
version-previous = Previous version
version-next = Next version

## Keyboard shortcuts

keys-anywhere = Anywhere
keys-question = In the question box
keys-new-line = New Line
keys-list = In the list of sessions
keys-move = Previous or Next Session
keys-menu = Open the Menu
keys-undo = Undo a Deletion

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
