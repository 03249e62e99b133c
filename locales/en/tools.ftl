# What the timeline shows for a call of each tool. $subject is the main argument of the call.

tool-search_hn = Searching Hacker News for “{ $subject }”
tool-search_papers = Searching papers for “{ $subject }”
tool-fetch_rss = Reading the feed { $subject }
tool-search_web = Searching for “{ $subject }”
tool-fetch_url = Reading { $subject }
tool-search_library = Searching your library for “{ $subject }”
tool-list_library = Listing your library
tool-read_document = Reading document { $subject }
tool-fill_grid = Asking each document
tool-check_draft = Showing the searches for the draft
tool-browse = Browsing { $subject }
tool-http_request = Calling { $subject }
tool-calculate = Calculating { $subject }
tool-wolfram_short = Asking Wolfram|Alpha for “{ $subject }”
tool-wolfram_full = Asking Wolfram|Alpha about “{ $subject }”
tool-run_python = Running Python
tool-run_sql = Querying the tables
tool-make_chart = Drawing a chart of { $subject }
tool-get_weather = Getting the weather for { $subject }
tool-list_files = Listing the session’s files
tool-read_file = Reading { $subject }
tool-look_at = Looking at { $subject }
tool-write_file = Writing { $subject }
tool-get_current_time = Checking the time
tool-of-server = Using { $tool } of { $server }
tool-other = Running { $tool }
