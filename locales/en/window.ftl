### What the window says. Problems, activities and tool steps are in engine.ftl.

## Everywhere

app-name = Footnote
cancel = Cancel
delete = Delete
remove = Remove
dismiss = Dismiss
close = Close
copied = Copied
loading = Loading
use = Use
on-this-computer = On this computer
duration-ms = { $ms } ms
duration-seconds = { $seconds } s
duration-minutes = { $minutes } min { $seconds } s
size-bytes = { $bytes } B
size-kilobytes = { $kilobytes } kB
size-megabytes = { $megabytes } MB
size-gigabytes = { $gigabytes } GB
fix-model = Model settings
fix-answers = Change the limits
fix-check = Checking settings
fix-search = Search settings
fix-web = Web settings
fix-calculate = Calculation settings
fix-settings = Open settings
fix-folder = Open the data folder
technical-cause = Details: { $cause }
problem-with-cause = { $message } Details: { $cause }

## A new session

welcome-title = Answers that show their evidence
welcome-lead = Ask a question. Each citation opens the passage behind it, kept as it was when Footnote read it.
welcome-ready = Ready
welcome-calculate = Calculate
welcome-calculate-text = Exact arithmetic, units and dates. Needs no setup.
welcome-example = 3 mph to m/s
welcome-try = Try { $example }
welcome-files = Quote from your files
welcome-files-text = PDFs, saved web pages, text, CSV files and spreadsheets. Needs no setup.
welcome-search = Search the web
welcome-search-off = Search is off: no search service is ready.
welcome-search-on = Your queries may be sent to { $services }.
welcome-change-search = Change services
welcome-set-up-search = Set up search
welcome-model = Write answers
welcome-model-off = Needs a model. Without one, Footnote calculates, and quotes from the web and your files.
welcome-model-on = { $model } writes from the sources and cites them.
welcome-set-up-model = Set up a model

## The first run

first-lead = Choose a model to write them, or just ask.
first-servers = Use Ollama or LM Studio
first-server-looking = Looking on this computer…
first-server-none = Neither is running on this computer.
first-server-empty = { $name } is running, but has no models yet.
first-server = Use { $name }
first-server-text = It is running on this computer.
first-download = Download a local model
first-download-text = { $state ->
        [installed] { $name } is already on this computer.
        [partial] { $name } has { $size } left to download, and your disk has { $free } free.
       *[absent] { $name } runs on this computer. The download is { $size }, and your disk has { $free } free.
    }
first-download-time = An answer takes about { $time }.
first-all-models = All local models
first-key = Use a provider’s key
first-key-text = The provider sees your questions and their sources, and may charge you.
first-key-open = Paste a key
first-own = Use your own server
first-own-text = A model on another computer, or any other service with an OpenAI-style address.
first-own-button = Enter its address
first-quotations = Continue without a model
first-quotations-text = Footnote calculates, and quotes passages from the web and your files.
first-skip = Skip for now

## Answers

conversation = Conversation
to-latest = Go to the latest
answer-ready = The answer is ready.
answer-mended = The answer was corrected after the check.
retry = Retry
copy-answer = Copy the answer with its references
copy-code = Copy the code
task-done = Done
task-open = Not done
citation = Source { $number }: { $title }
citation-on-page = Source { $number }: { $title }, { $page }
citation-missing = Cites source { $number }, which does not exist
sources = Sources
tokens = { $input } tokens in, { $output } out
tokens-cached = { $input } tokens in ({ $cached } cached), { $output } out
cost-about = About { $cost }.
mode-name = { $mode ->
        [native] Tool calls
        [schema] Guided steps
        [pipeline] Writing only
       *[auto] Automatic
    }
mode-help = { $mode ->
        [native] The model calls tools by itself, as most large models can.
        [schema] For a model that cannot call tools. Footnote guides it, one step at a time.
        [pipeline] For a small model: Footnote searches, calculates and adds the citations, and the model only writes.
       *[auto] Footnote chooses from what the server reports and how the model behaves.
    }
turn-stopped = Stopped before the answer was finished.
turn-interrupted = Footnote was closed before this answer was finished.
files = Files
files-open-folder = Open folder
files-title = This session’s files
files-empty = No files yet.
files-empty-help = What you attach, what Footnote downloads, and the charts and tables that it makes are kept here. Try attaching a CSV file and asking for a chart.
file-open = Open
file-open-named = Open { $name }
file-save = Save as…
file-save-named = Save as… ({ $name })
file-saved = Saved to { $path }
file-unread = kept, not read
file-unread-help = This file is kept with the session. It could not be read as text, so it is not a source.

## Figures and Wolfram|Alpha’s results

figure = Figure: { $name }
figure-enlarge = Enlarge
figure-missing = This picture could not be loaded.
wolfram-results = Results from Wolfram|Alpha
wolfram-interpretation = Input interpretation
wolfram-assuming = Assuming { $assumption }
wolfram-credit = Computed by Wolfram|Alpha
wolfram-more-pods = { $count } more { $count ->
        [one] section
       *[other] sections
    }
wolfram-more-results = { $count } more { $count ->
        [one] result
       *[other] results
    } from Wolfram|Alpha

## The citation check

check-caveat = “Found” means that a sentence is a copy of its source, or that a model or the local checker read it there. It does not mean that the source is right. The check can be wrong too, so read the passage when it matters.
check-reading = Checking the sentences against their sources…
check-stop = Stop the check
check-read-now = Check them now
check-imported = These check results came with an imported file, and were not made on this computer
standing-pending = Checking…
standing-found-with-note = Found in source, with a note
standing-note = Has a note
standing-aside = Not a statement of fact, so not checked
flag-in-general = { $flag ->
        [conflict] The source says otherwise
        [number] A number or date is not in the source
        [quote] A quotation is not in the source
        [name] A name is not in the source
        [assumed] The calculation assumes a number that is in neither the question nor a source
        [no_such_source] It cites a source that does not exist
       *[unopened_link] It links to a page that was never opened
    }
claim = The sentence and its check
no-passage = There is no passage to show for this sentence.
no-close-passage = No passage of this source is close to the sentence.
closest-passage = Below is only the closest passage. Its source is not cited here.
closest-passage-in = Closest passage, not cited: { $source }
whole-table = The whole table
citation-added = The model cited nothing here. Footnote added { $now }.
citation-corrected = The model cited { $written }. Footnote changed that to { $now }.
cited-by = Cited by { $count } { $count ->
        [one] sentence
       *[other] sentences
    }
first-version = The first version of the answer
first-version-show = Corrected after the check. Show the first version
first-version-hide = Corrected after the check. Hide the first version

## The timeline

working = Working…
thinking = Thinking…
writing = Writing…
waiting-for-you = Waiting for your decision…
reasoning = Reasoning
recap-steps = { $count } { $count ->
        [one] step
       *[other] steps
    }
recap-sources = { $count } { $count ->
        [one] source
       *[other] sources
    }
recap-failed = { $count } failed
call-arguments = Input for “{ $tool }”
call-result = Result
call-output = Output
call-errors = Errors and warnings
call-running = Running
call-stopped = Stopped
call-failed = Failed
call-refused = Refused
services-unavailable = { $count } { $count ->
        [one] service
       *[other] services
    } unavailable
allow = Allow
allow-open = Open it
allow-send = Send it
allow-type = Type it
deny = Deny
approval-open = Open this address? The model wrote it itself, and it could contain your question or text from your files.
approval-send = Send this { $method } request? It may change something at that address.
approval-type = Type this into the page? It could be from your question or your files.
approval-query = Send this query? It has words from your private material, and the service will see them.
approval-query-text = Query
approval-private-words = From your material
allow-site = Allow this site for this session
allow-queries = Allow for this session
approval-content = Headers and body
approval-text = Text

## The evidence

evidence = Evidence
close-evidence = Close the evidence
source-number = Source { $number }
source-kind = { $kind ->
        [page] Web page
        [snippet] Search snippet
        [table] Table
        [computation] Computation
        [picture] Picture
       *[document] Document
    }
snapshot-taken = Copy saved on { $time }
snapshot-author = By { $author }
snapshot-published = Published { $date }
snapshot-hash = SHA-256 of the text: { $hash }
snapshot-text = Text of the source
snippet-warning = The page was not opened. This is only the search engine’s summary of it.
passage-position = Passage { $position } of { $count }
previous-passage = Previous passage
next-passage = Next passage

## Settings

settings = Settings
close-settings = Close settings
settings-more = More settings
data-folder = Data folder
address = Address
test = Test
testing = Testing…
save = Save
saving = Saving…
saved = Saved.
advanced = Advanced
set-up = Set up
look-again = Look again
settings-group = { $group ->
        [answering] Answering
        [sources] Sources and tools
       *[upkeep] This computer
    }
settings-page = { $page ->
        [model] Model
        [answers] Answers
        [check] Checking
        [search] Search
        [web] Web
        [library] Library
        [calculate] Calculation
        [databases] Databases
        [mcp] MCP
        [data] Your data
        [activity] Activity
        [doctor] Check-up
       *[general] General
    }
unsaved-title = Leave without saving?
unsaved-warning = What you changed on this page is not saved yet.
unsaved-discard = Discard changes
number-invalid = Enter a whole number from { $least } to { $most }.
amount-invalid = Type an amount such as 2.5, with no currency sign.

state-model-ok = { $name } writes the answers.
state-model-absent = No model is in use, so answers have only quotations and calculations.
state-model-unknown = “{ $name }” is chosen, but is not set up.
state-needs-key = { $name } needs a key.
state-search-ok = { $count ->
        [one] One search service is ready.
       *[other] { $count } search services are ready.
    }
state-search-resting = Every search service failed recently, and is paused for a while.
state-wolfram-ok = Wolfram|Alpha is set up.
state-wolfram-absent = Wolfram|Alpha is not set up. Arithmetic, units and dates work without it.
state-databases = { $count ->
        [0] No database is set up.
        [one] One database is set up.
       *[other] { $count } databases are set up.
    }

general-intro = How Footnote looks. A change takes effect at once.
general-language = Language
general-language-help = For buttons, menus and messages.
general-language-system = System
general-theme = Theme
general-theme-help = “System” changes with your computer.
general-theme-option = { $theme ->
        [light] Light
        [dark] Dark
       *[system] System
    }
general-zoom = Zoom
general-zoom-help = Makes text and everything else larger or smaller.

answers-instructions = Custom instructions
answers-instructions-intro = Say how you want every question to be answered. This is sent to the model with each question, so leave out anything secret.
answers-instructions-example = For example: I am a nurse. Keep answers short, use metric units, and prefer official sources.
answers-instructions-count = { $count } of { $most } characters
answers-instructions-excess = ({ $excess } too many)
answers-limits = Limits for one question
answers-limits-intro = With higher limits, the model looks at more sources. This takes longer and may cost more.
answers-steps = Steps
answers-steps-help = Rounds of searching, reading or calculating before the model must answer. The default is 12.
answers-searches = Searches
answers-searches-help = How often it may use each kind of search, such as the web or papers. The default is 6.
answers-saved = Saved. It applies from your next question.
spending = Spending
spending-intro = You have spent about { $spent } this month. Only models with a price are counted. Set one under Model → Advanced.
spending-cap = Monthly limit
spending-cap-help = At the limit, work pauses and nothing is lost. Leave it empty for no limit.
spending-currency = Currency sign

storage-intro = Your sessions, library index and settings are kept in this folder. Your keys are kept in the system’s keychain.
storage-counting = Calculating its size…
storage-kind = { $kind ->
        [sessions] Sessions, with their sources and files
        [library] The library’s index
        [parts] Downloaded models and Python
       *[other] Settings, logs and caches
    }
storage-total = Total
storage-backup = Backup
storage-backup-help = Saves your sessions with their files, your settings and your list of library folders in one zip file. Keys are left out.
copies = Automatic copies
copies-help = Footnote copies your history on each day that you use it, and keeps the last three copies. A session that you delete is deleted from them too.
copies-none = There is no copy yet.
copy-sessions = { $count } { $count ->
        [one] session
       *[other] sessions
    }
copy-complete = Nothing is missing from your history
copy-restore = Restore { $count } missing { $count ->
        [one] session
       *[other] sessions
    }
storage-export = Back up all sessions…
storage-import = Import…

usage-intro = Deleted sessions are not counted. These figures never leave this computer.
usage-period = Period
usage-period-option = { $period ->
        [day] 24 hours
        [week] 7 days
        [month] 30 days
       *[all] All time
    }
usage-questions = { $count ->
        [one] 1 question
       *[other] { $count } questions
    }
usage-empty = Nothing was used in this period
usage-empty-help = Ask a question, or choose a longer period. You will see which models and tools were used, how long they took and how often they failed.
usage-models = By model
usage-models-note = A token is a piece of a word, which providers charge by. Failures include requests that were tried again.
usage-tools = By tool
usage-tools-note = A tool’s tokens are estimates of what the model sent it and got back. Failures include calls that were refused.
usage-column = { $column ->
        [calls] Calls
        [failures] Failures
        [mean] Average
        [longest] Longest
        [input] Tokens in
       *[output] Tokens out
    }
usage-tool-of-server = { $tool } ({ $server })
usage-tool = { $tool ->
        [search_web] Web search
        [search_hn] Hacker News search
        [search_papers] Paper search
        [fetch_url] Reading pages
        [fetch_rss] Reading feeds
        [browse] Browser
        [http_request] API requests
        [search_library] Library search
        [list_library] Listing the library
        [read_document] Reading documents
        [fill_grid] Grid
        [check_draft] Draft check
        [calculate] Calculator
        [wolfram_short] Wolfram|Alpha, short
        [wolfram_full] Wolfram|Alpha, full
        [run_python] Python
        [run_sql] Table queries
        [make_chart] Charts
        [get_weather] Weather
        [list_files] Listing files
        [read_file] Reading files
        [look_at] Looking at pictures
        [write_file] Writing files
        [get_current_time] Clock
       *[other] { $tool }
    }

checkup-intro = Footnote sends a small test request to your model and to each service.
checkup-running = Checking… This can take a little while.
checkup-again = Check again
checkup-summary = { $count ->
        [0] Nothing needs fixing.
        [one] One thing needs fixing.
       *[other] { $count } things need fixing.
    }
checkup-health = { $health ->
        [broken] Needs fixing
        [absent] Optional, not available
       *[ok] Works
    }
checkup-no-checker = Not installed. It checks the meaning of sentences in English and Chinese, when no large model is available.

download = Download
download-resume = Resume
download-size = Not installed. The download is { $total }.
download-partial = { $done } of { $total } downloaded
download-installed = Installed ({ $total })
setup-progress = Progress
setup-preparing = Preparing…
setup-removing = Removing…
setup-stage = { $stage }…
setup-stage-so-far = { $stage }: { $done } so far
setup-stage-step = { $stage }: step { $done } of { $total }
setup-stage-of = { $stage }: { $done } of { $total }

key-missing = Nothing is saved yet. What you enter goes into the system’s keychain.
key-saved = Saved in the system’s keychain. It cannot be shown again.
key-environment = Taken from the environment variable { $variable }.
key-replace = Type here to replace what is saved
key-remove = Remove from keychain
key-removed = Removed from the keychain.
saved-needs-key = The new address is saved. Enter the key again, because the old one is not sent there.
key-remove-question = Remove the saved key?
key-remove-warning = You cannot get it back from Footnote. To use this service again, you will need to enter it.

model-intro = Use a provider or a server of your own.
model-to-local = Or download a local model
model-choices = The model that answers
model-new = New model
model-add = Add another model
model-editing = Edit “{ $entry }”
model-remove = Remove “{ $entry }”
model-remove-title = Remove this model?
model-remove-warning = “{ $entry }” will be removed from the settings. Its past answers stay.
model-provider = Provider
model-other-server = Other server
model-protocol = Protocol
model-protocol-option = { $protocol ->
        [responses] OpenAI Responses
        [anthropic] Anthropic Messages
        [ollama] Ollama
       *[chat] Chat Completions
    }
model-address-help = { $protocol ->
        [anthropic] Such as https://api.anthropic.com/v1.
        [ollama] Such as http://localhost:11434.
       *[other] Such as https://api.openai.com/v1 or http://localhost:8080/v1.
    }
model-key = API key, if the server needs one
model-key-required = API key
model-name = Model name
model-name-help = Type it, or choose from the server’s list.
model-list = List models
model-listing = Asking the server for its models…
model-listed = { $count ->
        [0] The server lists no models. Type the name.
        [one] The server lists one model.
       *[other] The server lists { $count } models. Type to narrow them down.
    }
model-list-failed = There is no list, but you can type the name. { $cause }
model-search-suggestion = In mainland China, consider a Metaso or Bocha key for search too.
model-search-set-up = Set up { $name }
model-is-local = Footnote runs { $name } on this computer, so it needs no address or key.
model-tools = Tool mode
model-context = Context size, in tokens
model-context-help = How much the model can read at once. Leave it empty to use the model’s own size.
model-context-invalid = Enter a whole number, such as 32768, or leave it empty.
model-timeout = Timeout, in seconds
model-timeout-help = How long Footnote waits while the model sends nothing. The default is { $seconds }.
model-price = { $side ->
        [inputPrice] Price of a million input tokens
       *[outputPrice] Price of a million output tokens
    }
model-price-help = Optional. With a price, each answer shows its cost.
model-works = { $name } works.
model-save = Save and use
model-saved = Saved. { $name } will answer your next question.

local-models = Local models
local-intro = They run on this computer, with no key or account.
local-recommended = Recommended
local-memory = Needs { $memory } GB of memory
local-time = About { $time } for an answer
local-time-help = The times are estimates from a short test of your processor. A graphics card can make them shorter.
local-seconds = { $seconds } seconds
local-minutes = { $minutes } minutes
local-update = A faster llama.cpp is available ({ $size }). Your models stay as they are.
update = Update
local-no-memory = This computer may have too little memory for it.
local-no-space = There is not enough room on the disk.
local-in-use = In use
local-computer = This computer has { $memory } GB of memory and { $free } free on disk.
local-runtime = The first download includes llama.cpp, the program that runs the models (about { $size }).
local-checker = The set-up also downloads the local checker ({ $size }), which checks the answers against their sources.
local-remove-title = Remove { $name }?
local-remove-warning = This frees { $done }. Past answers stay, and you can download it again.
local-file = Use a file of my own…
local-file-help = A model in the GGUF format.

searxng = Private SearXNG
searxng-intro = A search server that asks several engines for you, with no key. It runs in a container on this computer only, and starts with Footnote.
searxng-looking = Looking for Docker or Podman…
searxng-no-engine = It needs Docker or Podman. Install one and start it.
searxng-engine-silent = Set up, but neither Docker nor Podman answers. Start the one that it runs in.
searxng-absent = Not set up. { $engine } was found.
searxng-replaces = { $engine } was found. Setting up replaces the address below.
searxng-state = { $state ->
        [running] Running in { $engine } at { $url }
        [stopped] Set up in { $engine }, and stopped. Footnote starts it when it is needed.
       *[absent] Its container is gone from { $engine }. Set it up again, or remove it.
    }
searxng-region = The region whose search engines it asks
searxng-region-option = { $region ->
        [china] Mainland China’s engines
       *[world] Worldwide engines
    }
searxng-old = Its image is over two months old, and some of its engines may no longer work.
searxng-mirror = Mirror for Docker Hub (optional)
searxng-mirror-help = If Docker Hub is slow or cannot be reached, enter the host name of a mirror.
searxng-remove-title = Remove the private SearXNG?
searxng-remove-warning = Its container is deleted, and searches go to the other services. You can set it up again.

search-title = A SearXNG that you already have
search-intro = Optional: a search server of your own, with its JSON output on.
search-address-help = Its home page, such as http://localhost:8080. Leave it empty if you have none.
search-login = Login
search-login-option = { $login ->
        [token] Token
        [password] User and password
       *[none] No login
    }
search-user = User
search-token = Token
search-password = Password
search-works = { $count ->
        [0] SearXNG answers, but a test search found nothing. Check its engines.
        [one] SearXNG works: a test search gave one result.
       *[other] SearXNG works: a test search gave { $count } results.
    }
search-off = Saved. SearXNG is not used.

providers = Search services
providers-intro = Footnote starts at the top of the list. It uses the next service only if one is slow, fails or finds little. Each service that it uses sees your query.
providers-own-only = Your queries go only to your own SearXNG.
providers-add-public = Turn the public services back on
providers-others = Papers and Hacker News
service-state = { $state ->
        [ready] Ready
        [key] Needs a key
        [address] Needs an address
        [resting] Paused after errors
       *[off] Off
    }
service-up = Move { $name } up
service-down = Move { $name } down
service-test = Test { $name }
service-works = { $count ->
        [0] { $name } answers, but a test search found nothing.
        [one] { $name } works: a test search gave one result.
       *[other] { $name } works: a test search gave { $count } results.
    }
service-key-open = Key
service-key = Key for { $name }
service-get-key = Get a key at { $site }

sites = Sites
sites-intro = One on each line, such as example.com. A site includes its subdomains.
sites-blocked = Blocked sites
sites-blocked-help = Left out of results and never opened.
sites-only = Only these sites
sites-only-help = If any are listed, all others are blocked.

web-intro = How Footnote reaches the web, and which hosts it may call.
web-proxy = Proxy
web-proxy-option = { $proxy ->
        [none] None
        [address] Enter an address
       *[system] The system’s proxy
    }
web-proxy-address = Proxy address
web-proxy-help = Such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080.
web-mirror = Mirror for downloads
web-github-mirror = Mirror for GitHub
web-github-mirror-help = If github.com is slow or cannot be reached, llama.cpp is downloaded from this address instead.
web-mirror-help = If huggingface.co is slow or cannot be reached, models are downloaded from this address instead.
web-browser = Browser for pages that need scripts
web-browser-option = { $browser ->
        [off] Off
        [path] Enter its path
       *[found] Find it automatically
    }
web-browser-help = Chrome, Edge or Chromium. It runs with an empty profile, without your logins.
web-browser-found = Found { $browser }. It runs with an empty profile, without your logins.
web-browser-missing = None was found. Install Chrome, Edge or Chromium, or give its path.
web-browser-off = Pages that need scripts are not read.
web-browser-path = Path of the program
web-api-hosts = API hosts
web-api-hosts-help = One on each line, such as api.github.com. A model may send requests to these. Footnote asks you before a request that could change data.
web-allow-hosts = Allowed private hosts
web-allow-hosts-help = One on each line, such as wiki.lan. Pages on this computer or your network are opened only if their host is listed.

wolfram = Wolfram|Alpha
wolfram-intro = Adds exact mathematics, science and reference data. The model’s queries are sent to Wolfram.
wolfram-key = AppID
wolfram-get-key = Get an AppID from Wolfram
wolfram-works = Wolfram|Alpha works.

python = Python
python-intro = Lets a model analyse your files and draw charts. Its code runs in a sandbox on this computer, with no network and only the session’s files.
python-looking = Testing the sandbox…
python-off = Off. No code is run.
python-ready = Ready. Code runs in { $engine }.
python-absent = Not set up. { $engine } was found.
python-libraries = Libraries: { $libraries }.
python-no-libraries = Only Python’s standard library is installed.
python-download = Setting up installs Python with libraries for data and charts. The download is about { $size }.
python-remove-title = Remove Python?
python-remove-warning = The Python that Footnote installed is deleted. Your sessions keep their files and figures, and you can set it up again.
python-engine = Sandbox
python-engine-option = { $engine ->
        [docker] Docker or Podman
        [bubblewrap] bubblewrap (Linux)
        [off] Off
       *[auto] Automatic
    }
python-time = Time limit, in seconds
python-memory = Memory limit, in MB
python-image = Container image
python-image-help = For Docker or Podman: an image that has python3. Leave it empty and Footnote builds its own.

check-intro = Footnote compares every sentence with the saved text of its sources. This finds wrong numbers and quotations, and needs no model. A sentence counts as “found” only if it is an exact copy, or after a model has checked its meaning.
check-judge = Let a model check the meaning
check-judge-help = After the answer is shown, the model compares each sentence with its source. This uses more tokens.
check-model = Model for checking
check-model-writer = The one that wrote the answer
check-model-help = A cheaper model saves money. The sentences and their passages are sent to it, also those from your own files.
check-repair = Let the model correct its answer
check-repair-help = Sentences that were not found go back to the model once. You can still see the first version.
checker-install = Install the local checker ({ $size })
checker-resume = Finish installing the local checker ({ $size } left)
checker-old = The English-only checker that you installed is no longer used. The new one reads English and Chinese.
checker-old-remove-title = Remove the old checker?
checker-old-remove-warning = This frees its space on the disk. Past check results stay.

## Tables

tables = Tables
table-named = Table { $name }
table-rows = { $count } { $count ->
        [one] row
       *[other] rows
    }
table-position = Rows { $first }–{ $last } of { $count }
table-sort = Sort by { $column }
table-gap = No value
table-odd-cell = “{ $cell }” counts as no value, so results leave it out
column-kind = { $kind ->
        [integer] integer
        [real] number
        [date] date
        [date_time] date and time
       *[text] text
    }
save-as-format = Save as { $format }
reread-day-first = Read the day first
reread-month-first = Read the month first
reread-decimal-comma = Use a decimal comma
reread-decimal-point = Use a decimal point
reread-separator = Split at { $sign ->
        [semicolon] semicolons
        [tab] tabs
        [bar] vertical bars
       *[comma] commas
    }
reread-done = The table was read again. Ask again for an answer that uses it.
meanings = Add a description
meanings-help = Say what the table or a column means. The model sees this from your next question on.
meaning-of-table = The whole table

## Charts

chart-named = { $kind ->
        [bar] Bar chart
        [stacked_bar] Stacked bar chart
        [area] Area chart
        [scatter] Scatter plot
        [histogram] Histogram
        [pie] Pie chart
        [heatmap] Heat map
       *[line] Line chart
    }: { $title }
chart-show-data = Show data
chart-hide-data = Hide data
chart-with-unit = { $label } ({ $unit })
chart-log-axis = { $label }, log scale

## Databases

fix-databases = Database settings
databases = PostgreSQL databases
databases-intro = Footnote only reads them. Their schemas and the results of queries are sent to the model.
database-add = Add a database
database-edit = Edit
database-editing = Edit “{ $name }”
database-name = Name
database-name-help = Letters, digits, - and _. The model knows the database by this name.
database-name-taken = A model, a service or another database already has this name.
database-password = Database password
database-meaning = What it holds
database-meaning-example = Orders and customers since 2020; amounts are in cents
database-trust = Trust this certificate
database-works = The connection works.
database-remove-question = Remove “{ $name }”?
database-remove-warning = Footnote forgets its address and password. The database itself is not changed.

## The library

library = Library
fix-library = Open the library
library-intro = How your own documents are read and searched.
library-empty-title = Ask your own documents
library-empty-lead = Add a folder of papers, reports or notes. Footnote reads them in the background and follows their changes.
library-empty-drop = or drop them here
library-empty-citations = Answers cite the page, slide, sheet or heading, and one click opens the passage.
library-empty-privacy = Your files stay where they are, and the index stays on this computer. A hosted model is sent the passages that it reads.
library-formats = PDF, Word, PowerPoint, Excel, OpenDocument, RTF, EPUB, HTML, Markdown and plain text.
library-drop = Drop to add to the library
library-add-folder = Add a folder
library-add-files = Add files
library-refresh = Check for changes
library-roots = Folders and files
library-count = { $count } { $count ->
        [one] document
       *[other] documents
    }
library-count-unread = { $count } could not be read
library-missing = Not found. Is its disk connected? Its text can still be searched.
library-remove-question = Remove “{ $name }” from the library?
library-remove-warning = Its text is removed from the index. The files themselves stay where they are, and past answers keep their sources.
library-looking = Looking for files…
library-reading = Reading files: { $done } of { $total }
library-embedding = Preparing search by meaning: { $done } of { $total } passages. Search by keyword works already.
library-search = Search the text of your documents
library-hits = { $count ->
        [0] No passage matches. Try fewer words, or other ones.
        [one] One passage
       *[other] The { $count } best passages
    }
library-documents = Documents
library-filter = Filter by title, author, year or path
library-no-match = No document matches.
library-position = { $first }–{ $last } of { $total }
library-pages = { $count } { $count ->
        [one] page
       *[other] pages
    }
library-unread = Could not be read
library-try-again = Try again
library-options = Options
ocr = Read scans and pictures
ocr-help = { $state ->
        [found] Tesseract reads their text on this computer, which takes a while.
        [missing] This needs text recognition, which is not installed.
       *[off] Off. The text of scans and pictures is not read.
    }
ocr-offer = With text recognition, answers are checked against the picture’s text.
ocr-install = Install text recognition ({ $size })
ocr-ready = Text recognition is ready. Please ask again.
picture-text = The text below was found in the picture. It may have mistakes.
picture-no-text = No text was read from this picture.

effort-picker = Effort: { $name }
effort = { $effort ->
        [quick] Quick
        [thorough] Thorough
       *[standard] Standard
    }
effort-help = { $effort ->
        [quick] Few searches, short answer
        [thorough] More searches, slower
       *[standard] For most questions
    }

scope = Where to look
scope-web = Web
scope-web-help = The web only. Your library is not used.
scope-library-help = Your library only. No search service or site is asked.
scope-both = Both
scope-both-help = Your library and the web.
scope-empty = Your library is empty. Add documents to ask about them.
scope-indexing = Your first documents are still being read.
scope-add = Add documents
library-notice = Passages from your library will be sent to the model at { $host }. Choose “Web” to leave the library out.
library-notice-dismiss = Got it

## A document’s pages

open-original = Open the original file
reader-view = View
reader-page = Page
reader-text = Text
page-image = Page { $page } of the original. Choose “Text” for its words.
page-position = Page { $page } of { $pages }
page-failed = The page could not be drawn, so this is its text. { $cause }
page-unmarked = The passage is on this page, but could not be marked. “Text” shows it.
previous-page = Previous page
next-page = Next page
zoom-in = Zoom in
zoom-out = Zoom out

## MCP

fix-mcp = MCP settings
mcp-servers = MCP servers
mcp-intro = They give the model more tools. You are asked before a tool is used, and its results become sources.
mcp-state = { $state ->
        [connecting] Connecting…
        [failed] Not working
       *[off] Off
    }
mcp-tool-count = { $count } { $count ->
        [one] tool
       *[other] tools
    }
mcp-restart = Restart “{ $name }”
mcp-edit = Edit “{ $name }”
mcp-remove-question = Remove “{ $name }”?
mcp-remove-warning = Footnote forgets this server, its secrets and what you allowed. Past answers stay.
mcp-tools = Tools and permissions
mcp-log = Error output
mcp-offered-as = The model sees it as { $name }
mcp-permission = Permission for { $name }
mcp-off = Off
mcp-off-help = The model is not offered this tool.
mcp-ask = Ask
mcp-ask-help = You are asked before each use.
mcp-always = Always
mcp-always-help = Used without asking, until its description changes.
mcp-add = Add a server
mcp-name = Name
mcp-name-help = Letters, digits, - and _.
mcp-name-taken = Another server already has this name.
mcp-kind = Connection
mcp-kind-option = { $kind ->
        [address] Enter an address
       *[command] Run a command
    }
mcp-command = Command
mcp-command-help = The program alone, such as npx or uvx.
mcp-args = Arguments
mcp-args-help = One on each line, without quotes.
mcp-secrets = { $kind ->
        [address] Headers
       *[command] Environment variables
    }
mcp-secrets-help = The values go into the system’s keychain, and cannot be shown again.
mcp-secret-value = Value
mcp-secret-add = Add
mcp-warning = A command runs on this computer with your permissions, outside any sandbox. Add only servers that you trust.
mcp-paste = Or paste a configuration
mcp-paste-help = The “mcpServers” JSON from a server’s instructions or another assistant. Its secrets go into the system’s keychain.
mcp-import = Add these servers

approval-use = Use this tool of the MCP server “{ $server }”? The server is sent the arguments below.
approval-tool = Tool
approval-description = What the server says it does
approval-arguments = Arguments
allow-once = Allow once
allow-always = Always allow
refuse = Refuse

## Choosing a job

research = Deep research
draft-switch = Check a draft
ask-research = What should be researched? You see the plan first.
ask-draft = Paste a text, or drop one file (md, txt, docx)
ask-draft-attached = Send to check the attached file
drop-draft = One draft to check: Markdown, plain text or Word.
draft-files = { $count ->
        [one] The file will be checked. The text below only names the check.
       *[other] One draft is checked at a time. Remove all files but one.
    }
welcome-research = Start research
welcome-research-text = A plan that you can edit, many sources, and a cited report.
welcome-draft = Paste a draft
welcome-draft-text = Your text or another assistant’s, checked sentence by sentence.

## Checking a draft

draft-title = Draft check
approval-search = Search for these, to check the draft? They are taken from its text, and the search services will see them.
approval-queries = Queries
allow-search = Search
deny-search = Skip searching
draft-count = { $standing ->
        [supported] found
        [words_match] with matching words, meaning not checked
        [pending] being checked
        [partial] partly found
        [unsupported] not found
        [conflict] where the source says otherwise
       *[unchecked] not checked
    }
draft-count-unopened = with a link that could not be opened
draft-claims = Each claim with its passage
draft-uncited = Nothing was found for it
draft-unopened = Its link could not be opened
draft-unopened-link = { $claim } could not be opened
draft-compared = Footnote compared this sentence with { $now }.

## Deep research

plan = The plan
plan-help = Each sub-question is researched separately, within the budget.
plan-question = Sub-question { $number }
plan-add = Add a sub-question
plan-remove = Remove sub-question { $number }
plan-budget = Budget
plan-minutes = Minutes
plan-tokens = Tokens
plan-start = Start
plan-needs-question = Enter at least one sub-question.
plan-needs-budget = Enter the minutes and the tokens as whole numbers above 0.
branch-status = { $status ->
        [running] Working…
        [done] Done
        [dropped] Skipped
        [failed] Failed
        [unfinished] Not finished
       *[waiting] Waiting
    }
branch-findings = { $count ->
        [0] no findings
        [one] 1 finding
       *[other] { $count } findings
    }
branch-gap = Added to fill a gap
branch-drop = Skip
branch-drop-named = Skip “{ $question }”
budget-time = { $used } of { $minutes } min
budget-tokens = { $used } of { $tokens } tokens
instruction = Add an instruction
instruction-send = Add
instructions = Your instructions
write-now = Write it now
research-written = { $done } of { $total } { $total ->
        [one] section
       *[other] sections
    } written
research-recap = { $done } of { $total } { $total ->
        [one] sub-question
       *[other] sub-questions
    } done
research-ended = { $status ->
        [stopped] Stopped before the report was finished.
       *[interrupted] Footnote was closed before this report was finished.
    }
resume = Resume
resume-help = Finished work is not repeated.

## A report

report = Report
report-read = Open in the reading view
report-close = Back to the conversation
report-saved = Saved as { $path }
outline = Outline
findings = Key findings
findings-count = { $count } key { $count ->
        [one] finding
       *[other] findings
    }
findings-disputed = sources disagree on { $count }
findings-caveat = This counts the sources that say a thing. It does not show that they are right.
finding-independent = { $count ->
        [0] No source
        [one] One source only
       *[other] { $count } independent sources
    }
finding-copies = { $count } copies or pages of one site, counted once
finding-conflict = The sources disagree
finding-for = Agrees
finding-against = Disagrees

## Revising and sending

revise = Revise
revise-section = Revise this section
revise-title = { $part ->
    [whole] Revise the whole text
    [sentences] Revise this passage
   *[other] Revise this section
}
revise-way = How to change it
revise-by-model = Ask the model
revise-by-hand = Edit it yourself
revise-instruction = What should change?
revise-examples = For example: shorter, add 2025, make this a table
revise-text = Text
revise-model-help = The rest stays word for word. You can always go back to an earlier version.
revise-hand-help = The text is Markdown, and a number such as [1] cites that source. What you change is checked.
revise-save = Save as a new version
revising = Revising
revision-not-made = Not revised
version-first = First version
version-restore = Go back to this version
compare = Compare
compare-title = Compare two versions
compare-from = From
compare-to = To
compare-same = These two versions have the same text.
sentence-action = { $type ->
    [find_source] Find a source
    [correct] Correct it
   *[remove] Remove it
}
instruction-late = This came after the report was written: “{ $text }”
instruction-apply = Apply it now
plan-length = Length
plan-length-name = { $length ->
    [short] Short
    [long] Long
   *[standard] Medium
}
plan-audience = Who is it for? (optional)
export-clean = Clean copy to send…
export-clean-title = Export a clean copy
export-with-evidence = With marks and passages
export-preview = Preview
citation-style = Citation style
citation-style-file = Another style, from a CSL file…
working-tables = { $count ->
    [one] Working table
   *[other] { $count } working tables
}

## Projects and records

projects = Projects
project-new = New project
project-edit = Name and instructions
project-export = Export with its documents…
project-name = Name
project-instructions = Instructions for every question in this project (optional)
project-instructions-example = For example: I review trials in children. Always give the sample size.
project-delete-question = Delete “{ $name }”?
project-delete-warning = Your own files stay where they are. The project’s instructions, records and saved pages are deleted.
project-delete-sessions = Delete its sessions too. Otherwise they stay in the list.
project-none = No project
project-ask = Ask in this project
project-asked-in = Questions here use this project’s documents and instructions
project-drop = Add to “{ $name }”
project-tick = Use “{ $title }” for questions
project-empty-title = Add this project’s documents
project-empty-lead = Questions in this project search these documents, and not the rest of your library.
session-move = Move to project
source-save = Save to…
source-save-to = Save to { $name }
source-saved = Saved to { $name }.
source-saved-without-pdf = Saved to { $name }, without the PDF. { $cause }
library-records = A list of references from Zotero, EndNote, PubMed or CNKI brings its records and their files.
library-order = Sort by
library-order-by = { $order ->
        [author] Author
        [year] Year
       *[title] Title
    }
record-edit = Edit details
record-fill = Fill in from the DOI
record-filled = Filled in from OpenAlex. Check the details, and save them.
record-authors = Authors, one on each line, with the family name first
record-field = { $name ->
        [doi] DOI
        [kind] Type
        [date] Date
        [container] Journal, book or site
        [volume] Volume
        [issue] Issue
        [pages] Pages
        [publisher] Publisher
        [url] Web address
       *[title] Title
    }
record-kind = { $kind ->
        [article] Journal article
        [preprint] Preprint
        [conference_paper] Conference paper
        [book] Book
        [chapter] Book chapter
        [thesis] Thesis
        [report] Report
        [news] News article
        [web_page] Web page
        [dataset] Dataset
       *[other] Other
    }

## The grid

grid = Grid
grid-new = Ask every document
grid-edit = Edit questions
grid-lead = Each question becomes a column, and each document a row. Every answer comes with its passage.
grid-example = For example: What is the sample size?
grid-question = Question { $number }
grid-kind-of = Type of answer to question { $number }
grid-remove = Remove question { $number }
grid-kind = { $kind ->
        [number] Number
        [date] Date
        [yes_no] Yes or no
        [choice] Choice
       *[text] Text
    }
grid-options = The choices, with commas between them
grid-add = Add a question
grid-start = Fill the grid
grid-resume = Fill the rest
grid-filter = Filter rows
grid-yes-no =
    { $answer ->
        [yes] Yes
       *[no] No
    }
grid-confirm = Confirm
grid-correct = Save
grid-chart = Show or hide a chart of “{ $question }”
grid-chart-title = { $question } ({ $shown } of { $total })
grid-no-unit = No unit
grid-show-in = Show in { $title }
