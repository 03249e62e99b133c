### 引擎在窗口和终端里说的话。给模型的 advice 只有英文版。

## 问题

problem-usage = { $detail }
    .hint = 运行“footnote --help”可查看命令及其选项。
problem-empty_question = 问题是空的。
    .hint = 请输入你想了解的内容。
problem-question_too_long = 问题超过了 { $limit } 个字符。
    .hint = 请把长文本存为文件并作为附件，再就它提问。
problem-too_many_attachments = 一个问题最多带 { $limit } 个附件。
    .hint = 其余文件可以在追问时附上。
problem-internal = Footnote 自身出了故障：{ $detail }
    .hint = 请重试。如果再次出现，请附上 logs 文件夹中最新的文件来报告。

## 存储的数据

problem-settings_invalid =
    { $line ->
        [0] { $path } 中的设置无法使用：{ $detail }
       *[other] { $path } 的第 { $line } 行无法使用。{ $detail ->
            [space] 这一行有不换行空格或全角空格，应改为普通空格。
            [encoding] 文件不是 UTF-8 编码，请另存为 UTF-8。
            [provider] 这一行有未知的搜索服务。可用的有：{ $known }。
            [value] 这一行的值不适用于该设置。可用的值见手册中的“Settings and keys”一页。
           *[syntax] 每行应形如 name = "value"，使用半角引号；Windows 路径请用单引号；同一设置只写一次。
        }
    }
    .hint = 请改正该文件，或把它移走以恢复默认设置。
problem-database = 数据库 { $path } 无法使用：{ $detail }
    .hint = 请确认磁盘还有空间、文件夹可以写入，然后重试。
problem-database_newer = 数据库 { $path } 由更新版本的 Footnote 写入，未作任何改动。
    .hint = 请升级 Footnote，或把 FOOTNOTE_HOME 设为另一个文件夹。
    .window = 请升级 Footnote 后再打开。
problem-database_damaged = 数据库 { $path } 已损坏：{ $detail }
    .hint = 请关闭所有 Footnote 后重新启动。它会把该文件移到一旁，并转入仍可读取的内容。
problem-database_set_aside = 一个数据库已损坏，因此新建了一份，并转入了仍可读取的内容。损坏的文件保留在 { $path }。
    .hint = 如有缺失，请导入备份，或重新添加文件夹、文件。其余内容的抢救方法见手册中的“Your data”一页。
problem-instructions_too_long = 自定义指令超过了 { $limit } 个字符。
    .hint = 请精简一些：它会随每个问题一起发送。长文本请放入资料库。
problem-limit_out_of_range = 此上限必须在 { $least } 到 { $most } 之间。
    .hint = 请输入该范围内的整数。
problem-title_unfit = 标题应为 1 到 { $limit } 个字符。
    .hint = 请另输入一个标题，或按 Esc 保留原标题。
problem-no_such_session = 没有会话“{ $session }”。
    .hint = 它可能已被删除。现有会话见会话列表，或运行“footnote history list”。
    .window = 它可能已被删除。请在会话列表中选择其他会话。
    .plain = 这个会话已不存在。
problem-session_busy = 会话 { $session } 正在回答另一个问题。
    .hint = 请等它答完或将其停止，也可以新建会话。
    .plain = 这个会话正在回答另一个问题。

## 密钥

problem-no_keychain = 没有可用的钥匙串，而 Footnote 从不把密钥存入普通文件（{ $detail }）。
    .hint = 请解锁或安装钥匙串（如 GNOME Keyring、KWallet），或把密钥放入环境变量 { $variable }。
problem-key_malformed = 密钥为空，或含有换行等密钥中不会出现的字符。
    .hint = 请到服务商的网站重新复制密钥。
problem-key_for_other_address = 这个密钥是为 { $origin } 保存的，因此不会发往新地址。
    .hint = 请在设置中重新输入，或运行“footnote key set { $name }”。
    .window = 请在设置中重新输入密钥。

## 文件与网页

problem-file_missing = 找不到文件 { $path }。
    .hint = 请检查文件名和所在文件夹。
problem-file_is_folder = { $path } 是文件夹或设备，不是文件。
    .hint = 请选择具体的文件。
problem-file_unreadable = 无法读取 { $path }：{ $detail }
    .hint = 请检查文件权限，并确认它没有被其他程序锁定。
problem-file_unwritable = 无法写入 { $path }：{ $detail }
    .hint = 请确认文件夹存在且可写入，磁盘还有空间。
problem-file_exists = { $path } 已存在。
    .hint = 请换一个名字，或加上 --force 来覆盖。
    .window = 请换一个名字。
problem-no_opener = 找不到可以打开 { $target } 的程序：{ $detail }
    .hint = 请设置默认的浏览器和文件管理器，或复制地址后自行打开。
problem-too_large = { $name } 超过了 { $megabytes } MB。
    .hint = 请只使用其中的一部分。
problem-too_deep = { $name } 的元素嵌套超过了 { $limit } 层。
    .hint = 请把它另存为纯文本后再附上。
problem-too_slow_to_read = { $name } 的结构过于复杂，已放弃读取。
    .hint = 请把它另存为纯文本后再附上。
problem-unsupported_content = { $name } 不是 Footnote 能读取的格式（{ $kind }）。
    .hint = 如果要就其中的文字提问，请另存为 PDF、docx、pptx、xlsx、epub、HTML 或纯文本。
problem-no_text = { $name } 中没有可读的文字。
    .hint = 如果是由脚本生成的网页，请在浏览器中保存后再附上。
problem-no_text_layer = { $name } 是扫描件或图片，没有文字层。
    .hint = Footnote 用文字识别（Tesseract）来读取它。请在“设置”的“资料库”页安装或开启，或运行“footnote setup ocr”。
    .window = 请在“设置 → 资料库”中安装或开启文字识别。
problem-needs_password = { $name } 需要密码。
    .hint = 请用原来的程序打开，另存一份没有密码的副本。PDF 也可以用“footnote read --password”打开。
    .window = 请用原来的程序打开，另存一份没有密码的副本。
problem-wrong_password = 这个密码打不开 { $name }。
    .hint = 请核对密码，注意大小写。
problem-pdf_broken = { $name } 是损坏的或无法读取的 PDF：{ $detail }
    .hint = 请用 PDF 阅读器打开，打印为新的 PDF 后再附上。
problem-too_many_pages = { $name } 超过了 { $limit } 页。
    .hint = 请把需要的页面另存为一个文件后再附上。
problem-document_broken = { $name } 已损坏，或内容与文件名不符：{ $detail }
    .hint = 请用生成它的程序打开并重新保存。
problem-copy_protected = { $name } 受数字版权保护（DRM），只能用销售方的应用阅读。
    .hint = 请改用没有 DRM 的版本。
problem-picture_broken = 无法打开图片 { $name }：{ $detail }
    .hint = 请另存为 PNG 或 JPEG，或者对它截图。
problem-picture_too_large = 图片 { $name } 超过了 { $megapixels } 百万像素。
    .hint = 请缩小图片，或只裁出需要的部分。
problem-no_such_picture = { $count ->
        [0] { $name } 中没有可以显示的图片。
       *[other] { $name } 中只有 { $count } 张图片。
    }
    .hint = 可以查看 PDF、docx、pptx、odt 和 odp 文件中的图片。程序自己绘制的图表会作为文字读取。
problem-ocr_failed = Tesseract 无法识别扫描件 { $name }：{ $detail }
    .hint = 请确认“tesseract --list-langs”能运行，并且列出了扫描件的语言。
    .window = 请换用更清晰的扫描件，或在“设置 → 资料库”中重新安装文字识别。
problem-original_gone = { $name } 在读取之后已被移动、修改或删除。
    .hint = 保存的文本副本仍然可以查看。
problem-no_such_page = 没有第 { $page } 页，文档共 { $pages } 页。
    .hint = 请选择第 1 到 { $pages } 页。
problem-library_empty = 资料库里还没有文档。
    .hint = 请在“资料库”中添加文件夹，或运行“footnote library add 路径”。
    .window = 请在“资料库”中添加文件夹。
problem-not_in_library = { $path } 不是添加到资料库的文件或文件夹。
    .hint = 可用“footnote library list”查看。要去掉文件夹中的某个文件，请把它移出该文件夹。
    .window = 要去掉文件夹中的某个文件，请把它移出该文件夹。
problem-no_such_document = 资料库中没有文档 { $id }。
    .hint = 它可能已被移除，请重新搜索资料库。
    .plain = 资料库中已没有这份文档。
problem-embedder_broken = 语义搜索模型出错：{ $detail }
    .hint = 请移除后重新下载。关键词搜索仍然可用。
problem-mcp_failed = MCP 服务器 { $server } 出错：{ $detail }
    .hint = 请在“设置 → MCP”中查看它的错误输出。
problem-mcp_slow = MCP 服务器 { $server } 在 { $seconds } 秒内没有响应。
    .hint = 首次启动可能需要下载。请重试，或在“设置 → MCP”中查看它的错误输出。
problem-mcp_ended = MCP 服务器 { $server } 未作响应就退出了。
    .hint = 请在“设置 → MCP”中查看它的错误输出。下次提问时会重新启动它。
problem-mcp_unauthorized = MCP 服务器 { $server } 要求登录。
    .hint = 请在 Authorization 请求头中提供有效的令牌。Footnote 不支持通过浏览器登录。
problem-mcp_command_missing = 找不到 MCP 服务器 { $server } 的程序“{ $command }”。
    .hint = 请安装它，或填写完整路径。参数须与程序分开填写。
problem-mcp_secret_missing = MCP 服务器 { $server } 缺少 { $name } 的值。
    .hint = 请在“设置 → MCP”中填写，或放入环境变量 { $variable }。
    .window = 请在“设置 → MCP”中填写。
problem-mcp_too_many_tools = MCP 服务器 { $server } 的部分工具超出了 { $limit } 个的上限。
    .hint = 请在“设置 → MCP”中关闭不需要的工具。
problem-mcp_tool_failed = MCP 服务器 { $server } 的 { $tool } 报告了错误：{ $detail }
    .hint = 请检查参数，或在“设置 → MCP”中查看它的错误输出。
problem-mcp_not_approved = 使用 MCP 服务器 { $server } 的 { $tool } 未获允许。
    .hint = 请在询问时允许，或在命令行加上 --yes。
    .window = 请重新提问，并选择“允许”。
problem-mcp_unknown = 没有名为 { $server } 的 MCP 服务器。
    .hint = 请在“设置 → MCP”中添加。
problem-mcp_exists = 已有另一个名为“{ $server }”的服务器。没有做任何改动。
    .hint = 请修改粘贴内容中的名称，或先移除原有的服务器。
problem-mcp_invalid = MCP 服务器 { $server } 的配置不正确。
    .hint = 请填写命令（可带参数列表和环境变量）或地址（可带请求头），二者只填其一。
problem-mcp_name_invalid = “{ $name }”不能用作这里的名称。
    .hint = 请使用字母、数字、- 和 _，且名称不要重复。
problem-mcp_json_invalid = 这不是有效的 JSON：{ $detail }
    .hint = 请粘贴服务器说明中的整段内容，不要带注释。
problem-mcp_json_empty = 这段 JSON 中没有 MCP 服务器。
    .hint = 其中应有“mcpServers”，下面按名称列出各个服务器。
problem-mcp_old_transport = MCP 服务器 { $server } 使用旧的 SSE 传输方式，Footnote 不支持。
    .hint = 请改用它的 Streamable HTTP 地址（通常以 /mcp 结尾），类型填“http”。
problem-outside_workspace = { $path } 不是本会话工作区中的文件。
    .hint = 请使用工作区内的路径，不要包含“..”或链接。

problem-page_cookie_wall = { $name } 只显示了 Cookie 提示。
    .hint = 请在浏览器中打开，保存网页后再附上。
problem-page_bot_check = { $name } 只显示了人机验证。
    .hint = 请在浏览器中打开，保存网页后再附上。
problem-page_login = { $name } 只显示了登录页面。
    .hint = 请在浏览器中登录，保存网页后再附上。
problem-page_needs_scripts = { $name } 在脚本运行之前是空白的。
    .hint = 请在浏览器中打开，保存网页后再附上。
problem-not_a_feed = { $name } 不是 RSS、Atom 或 JSON 订阅源。
    .hint = 请查找该网站的订阅地址，通常以 /feed 或 .xml 结尾。

## 网络

problem-bad_address = “{ $url }”不是网址。
    .hint = 请提供以 http:// 或 https:// 开头的完整地址。
problem-address_has_password = 地址中含有用户名或密码。
    .hint = 请把它们去掉。服务的密码应通过设置或“footnote key set”存入钥匙串。
    .window = 请把它们去掉，并在密码栏中输入密码。
problem-private_address = { $host } 位于内部网络，因此没有打开。
    .hint = 如需允许，请在“设置 → 网络”中添加（settings.toml 的 web.allow_hosts）。
    .window = 如需允许，请在“设置 → 网络”中添加。
problem-site_excluded = { $host } 已被你的设置排除。
    .hint = 请查看设置中屏蔽和限定的网站。
problem-unreachable = 无法连接 { $host }：{ $detail }
    .hint = 请检查地址、网络连接和代理。
problem-timed_out = { $host } 没有及时响应。
    .hint = 请稍后重试。
problem-too_many_redirects = { $url } 的重定向超过了 { $limit } 次。
    .hint = 请在浏览器中打开它，找到最终地址。
problem-http_status = { $url } 返回了 HTTP 状态 { $status }。
    .hint = 请检查地址。该网站也可能拒绝程序访问。
problem-settings_proxy_invalid = 设置中的代理无法使用。
    .hint = 请填写 http://127.0.0.1:7890 或 socks5://127.0.0.1:1080 这样的地址。需要登录的代理请留空，改用 ALL_PROXY 环境变量。
problem-host_not_listed = { $host } 不在允许调用的主机之列：{ $listed }。
    .hint = 请在设置中把它加入 API 主机，或写入 settings.toml 的 web.api_hosts。
    .window = 请在“设置 → 网络”中把它加入 API 主机。
problem-request_refused = { $url } 返回了 HTTP 状态 { $status }：“{ $detail }”
    .hint = 请检查请求。主机的密钥可用“footnote key set 主机名”保存。
    .window = 请检查请求，以及该网站是否需要密钥。

problem-no_browser = 没有找到 Chrome、Edge 或 Chromium，因此无法读取依赖脚本的网页。
    .hint = 请安装其中之一，或在“设置 → 网络”中填写它的路径（settings.toml 的 web.browser）。
    .window = 请安装其中之一，或在“设置 → 网络”中指定。
problem-browser_failed = 浏览器出错：{ $detail }
    .hint = 请确认它能单独启动，或在“设置 → 网络”中另指定一个（settings.toml 的 web.browser）。
    .window = 请确认它能单独启动，或在“设置 → 网络”中另选一个。
problem-no_such_element = 页面上没有与“{ $target }”匹配的元素。
    .hint = 请用链接、按钮或输入框上的文字，或用 CSS 选择器来指定。

## 模型

problem-model_not_set_up = 还没有设置模型，因此只能给出引文和计算结果。
    .hint = 请在设置中或 settings.toml 的 [models] 下添加，或运行“footnote setup model”。
    .window = 请在设置中添加。
problem-model_unknown = 没有设置名为“{ $name }”的模型。
    .hint = 请从以下选择，或在设置中添加：{ $known }。
    .plain = 所选的模型已不在设置中。
    .window = 请在设置中另选一个模型。
problem-model_entry_invalid = “{ $name }”不能用作名称。
    .hint = 请使用字母、数字、- 和 _，且不能是“none”，也不能与服务、模型或数据库重名。
problem-model_unreachable = 无法连接位于 { $url } 的模型：{ $detail }
    .hint = 请检查设置中的地址，并确认服务器正在运行。
problem-model_wrong_address = { $url } 的响应不像模型服务器（{ $detail }）。
    .hint = 请检查设置中的地址和协议。Chat Completions 的地址是 /chat/completions 之前的部分，通常以 /v1 结尾。
problem-model_key_missing = 模型服务器需要密钥，但还没有为“{ $name }”设置。
    .hint = 请在设置中输入，或运行“footnote key set { $name }”，或设置 { $variable }。
    .window = 请在设置中输入。
    .plain = 模型服务器需要密钥，但还没有保存密钥。
problem-model_key_rejected = 模型服务器拒绝了密钥：{ $detail }
    .hint = 请在设置中重新输入，并确认密钥属于这个地址。
problem-model_forbidden = 模型服务器拒绝访问：{ $detail }
    .hint = 请确认你的账户可以在所在地区使用该模型。
problem-model_not_found = 服务器上没有模型“{ $name }”：{ $detail }
    .hint = 请从设置中的列表里选择。
problem-model_rate_limited = 已达到模型的速率限制：{ $detail }
    .hint = 请等一分钟再试。
problem-model_no_credit = 模型账户的余额不足：{ $detail }
    .hint = 请向服务商充值，或在设置中换一个模型。
problem-model_overloaded = 模型服务器过载或出错：{ $detail }
    .hint = 请稍后重试，或在设置中换一个模型。
problem-model_context_full = 即使经过缩减，对话仍超出模型的上下文：{ $detail }
    .hint = 请在设置中填写该模型真实的上下文大小，或换用上下文更大的模型。
problem-model_rejected = 模型服务器拒绝了请求：{ $detail }
    .hint = 请检查设置中的服务商和工具模式，或换一个模型。
problem-model_stalled = 模型已有 { $seconds } 秒没有任何输出。
    .hint = 请重试。如果是较慢的本地模型，可在 settings.toml 中调高它的 timeout_seconds。
    .window = 请重试。如果模型较慢，可在“设置 → 模型 → 高级”中调高它的等待时限。
problem-model_cut_off = 模型的回复中断了。
    .hint = 请重试。如果服务器是你自己的，可查看它的日志。
problem-model_endless = 模型的回复超过了 { $megabytes } MB，已被终止。
    .hint = 请重试，或在设置中换一个模型。
problem-model_filtered = 服务商的内容过滤拦下了回复。
    .hint = 请换一种问法，或在设置中换一个模型。
problem-model_silent = 模型结束了，但没有给出回答。
    .hint = 请重试，或在设置中换一个模型。
problem-model_no_tools = 该模型无法调用工具：{ $detail }
    .hint = 请在设置中把工具模式改为自动，或换一个模型。
problem-model_garbled_call = 模型写出的工具调用无法识别。
    .hint = 请重试，或在设置中把工具模式改为自动，或换一个模型。
problem-model_dialect_unknown = 没有名为“{ $name }”的接口类型。
    .hint = 请从中选择一个，或不填写：{ $known }。
problem-model_context_too_small = 问题超出了模型 { $tokens } 个词元的上下文。
    .hint = 请缩短问题，把长文本作为文件附上，或换用上下文更大的模型。
problem-model_not_installed = 本地模型“{ $name }”尚未安装，或只安装了一部分。
    .hint = 请在设置中下载，或运行“footnote setup model”。
    .window = 请在设置中下载。
problem-model_file_invalid = { $path } 不是 GGUF 模型。
    .hint = 请选择以 .gguf 结尾且下载完整的文件。
problem-model_server_failed = 本地模型无法启动：{ $detail }
    .hint = 请关闭其他程序以释放内存，或在设置中换一个更小的模型。
problem-spending_cap_reached = 本月花费已达到你设定的上限 { $cap }，因此没有调用模型。
    .hint = 已完成的内容都还在。请在“设置 → 回答”中提高上限，或等到下个月再继续。

## 搜索

problem-search_not_set_up = 还没有设置搜索服务。
    .hint = 请在设置中或 settings.toml 的 search.providers 下启用一个。
    .window = 请在“设置 → 搜索”中启用一个。
problem-search_unreachable = 无法连接位于 { $url } 的 SearXNG：{ $detail }
    .hint = 请检查设置中的地址，并确认服务器正在运行。
problem-search_json_off = 位于 { $url } 的 SearXNG 没有开启 JSON 输出。
    .hint = 请在它的 settings.yml 中把 json 加入 search.formats，然后重启。
problem-search_limited = 位于 { $url } 的 SearXNG 开启了限流器，会拒绝程序访问。
    .hint = 请在它的 settings.yml 中把 server.limiter 设为 false，或在 limiter.toml 的 pass_ip 中列出本机。
problem-search_login = 位于 { $url } 的 SearXNG 要求登录。
    .hint = 请在设置中填写令牌，或用户名和密码。浏览器里的登录页面无法使用。
problem-search_wrong_address = { $url } 的响应不像 SearXNG 服务器。
    .hint = 请在设置中填写它首页的地址，包括子路径。
problem-search_blocked = 搜索被拦截：SearXNG 的引擎都没有响应（{ $engines }）。
    .hint = 请过几分钟再试，或在 SearXNG 中启用其他引擎。
problem-search_failed = SearXNG 出错，HTTP 状态 { $status }：{ $detail }
    .hint = 原因应能在它的日志中找到。
problem-search_service_unreachable = 无法连接 { $service }：{ $detail }
    .hint = 请检查网络连接和代理，或在设置中改用其他搜索服务。
problem-search_service_not_ready = { $service } 还没有密钥或地址。
    .hint = 请在设置中填写。
problem-search_service_slow = { $service } 没有及时响应。
    .hint = 请重试，或在设置中改用其他搜索服务。
problem-search_service_blocked = { $service } 以限流或人机验证拦截了搜索。
    .hint = 请稍后重试。带密钥的服务或自建的 SearXNG 更可靠，见设置。
problem-search_service_unreadable = 无法读取 { $service } 的响应：{ $detail }
    .hint = 该服务可能已改版。请在设置中换一个，或升级 Footnote。
problem-search_key_rejected = { $service } 拒绝了密钥。
    .hint = 请在设置中重新输入。
problem-search_key_malformed = { $service } 的密钥中有多余的字符，例如“。”或换行。
    .hint = 请到该服务的网站重新复制密钥，并在设置中填写。
problem-search_quota_spent = { $service } 的额度或余额已用完。
    .hint = 请充值或添加密钥，或在设置中改用其他搜索服务。
problem-search_wants_key = 没有密钥时，{ $service } 只接受少量搜索。可在 { $url } 免费获取密钥。
    .hint = 请在“设置 → 搜索”中填写密钥。
problem-search_all_blocked = 所有能连上的服务都拦截了搜索。
    .hint = 请稍后重试。带密钥的服务或自建的 SearXNG 更可靠，见设置。
problem-search_all_unreadable = 无法读取各搜索服务的响应。
    .hint = 可能被网络登录页面挡住了。搜索步骤中会显示每个服务的情况。
problem-search_all_failed = 没有任何搜索服务响应。
    .hint = 请检查网络连接和代理。搜索步骤中会显示每个服务的情况。
problem-search_found_nothing = { $service } 有响应，但搜索常见词也没有结果。
    .hint = 它的搜索引擎可能被屏蔽或已关闭。请在它自己的网页上试着搜索。
problem-nothing_to_quote = 还没有设置模型，也没有可供引用的搜索或附件。
    .hint = 请附上文件，或在设置中添加模型或搜索服务。
problem-nothing_to_resume = 会话 { $session } 没有未完成的研究。
    .hint = 可用“footnote history list”查看会话。
    .window = 请在列表中选择一个会话。
    .plain = 这个会话没有未完成的研究。
problem-draft_has_no_claims = 草稿中没有可以核对的陈述。
    .hint = 请提供完整的中文或英文文本。
problem-draft_too_long = 草稿超过了 { $limit } 个字符。
    .hint = 请分章核对。
problem-one_draft_at_a_time = 一次只能核对一份草稿。
    .hint = 请移除其他文件。如果要把它们当作依据，请添加到资料库。

## 核对与下载

problem-repair_lost_the_answer = 模型的新版本漏掉了大部分已找到的内容。
    .hint = 标记显示了哪些句子存疑。
problem-repair_changed_nothing = 模型又写出了同样的句子。
    .hint = 标记显示了哪些句子存疑。
problem-judge_reply_unclear = 模型的回复不是一份核对结果。
    .hint = 请在“设置 → 核对”中改用其他模型来核对句子，或安装本地核对模型。
problem-claims_invalid = { $path } 的第 { $line } 行不是一条陈述：{ $detail }。
    .hint = 请每行写一个 JSON 对象，包含 id、claim 和 source。
problem-archive_invalid = { $path } 不是完好的 Footnote 导出文件：{ $detail }
    .hint = 请重新导出为 JSON 或 zip 备份。
problem-archive_newer = { $path } 是由更新版本的 Footnote 导出的。
    .hint = 请更新 Footnote 后重试。
problem-snapshot_altered = 来源 [{ $source }]“{ $title }”的存档文字在保存后被改动过。
    .hint = 请勿依赖引用它的内容，并索取一份新的导出文件。
problem-no_such_turn = 没有这一轮。这个会话共有 { $turns } 轮。
    .hint = 轮次从 1 数起，顺序与“footnote history show”相同。
    .window = 请重新打开会话。
problem-no_browser_to_print = 没有找到可用来打印 PDF 的 Chrome、Edge 或 Chromium。
    .hint = 请安装其中之一，或在“设置 → 网络”中填写路径（settings.toml 的 web.browser）；也可以导出为 HTML 再打印。
    .window = 请安装其中之一，或在“设置 → 网络”中指定。也可以导出为 HTML 再打印。
problem-checker_broken = 本地核对模型无法运行：{ $detail }
    .hint = 请在设置中或用“footnote setup checker”将其删除后重新下载。
    .window = 请在设置中将其删除后重新下载。
problem-download_not_confirmed = 尚未确认下载 { $megabytes } MB。
    .hint = 加上 --yes 即可开始。
problem-download_busy = 另一个 Footnote 正在下载它。
    .hint = 请等它完成，或将其停止。
problem-download_broke_off = { $name } 的下载中断了：{ $detail }
    .hint = 再次开始即可续传。如需镜像，请在“设置 → 网络”中填写（settings.toml 的 downloads.mirror）。
    .window = 再次开始即可续传。如需镜像，请在“设置 → 网络”中填写。
problem-download_damaged = { $name } 不是预期的文件，已被删除。
    .hint = 请重试。如果再次出现，可能是代理或镜像改动了文件，或 Footnote 需要升级。
problem-no_space = { $path } 需要 { $needed_megabytes } MB，但只剩 { $free_megabytes } MB。
    .hint = 请清理该磁盘，或选择更小的下载。
problem-llama_unfit = 更快的 llama.cpp 无法在本机启动：{ $detail }
    .hint = 现有版本将继续使用。以后如需重试，请移除本地模型后重新安装。
problem-packages_failed = 无法从 conda-forge 安装程序：{ $detail }
    .hint = 请检查网络后重试。如需镜像，请在“设置 → 网络”中填写（settings.toml 的 downloads.mirror）。
    .window = 请检查网络后重试。如需镜像，请在“设置 → 网络”中填写。
problem-no_container_engine = Docker 和 Podman 都没有响应（{ $detail }）。
    .hint = 请安装并启动其中之一。Podman 需要开启套接字：“systemctl --user enable --now podman.socket”。也可以用 DOCKER_HOST 指定。
    .window = 请安装并启动 Docker Desktop 或 Podman Desktop，然后重试。
problem-image_pull_failed = 无法下载容器镜像 { $image }：{ $detail }
    .hint = 请检查容器引擎的网络和镜像源，或在 settings.toml 中另指定一个镜像。
    .window = 请检查网络，或在“设置 → 搜索”中填写 Docker Hub 镜像站。
problem-container_failed = { $engine } 无法运行容器：{ $detail }
    .hint = 请确认它能运行其他容器，然后重试。
problem-checkup_timed_out = { $seconds } 秒内没有响应。
    .hint = 请确认它正在运行且不忙，然后重试。
problem-search_container_missing = 私有 SearXNG 的容器已不存在。
    .hint = 请在设置中重新安装，或运行“footnote setup searxng”。
    .window = 请在设置中重新安装。
problem-search_container_silent = 私有 SearXNG 没能启动：{ $detail }
    .hint = 请在设置中或用“footnote setup searxng”移除后重新安装。
    .window = 请在设置中移除后重新安装。

## 工具

problem-unknown_tool = 没有工具“{ $tool }”。
    .hint = 可用的工具有：{ $known }。
problem-bad_arguments = { $tool } 的参数有误：{ $detail }。
    .hint = “footnote tools”可列出各工具的参数。
    .window = 模型可以重试。如果一直失败，请换一个模型。
    .plain = “{ $tool }”的参数有误：{ $detail }。
problem-tool_timed_out = { $tool } 没有在 { $seconds } 秒内完成。
    .hint = 请试试规模小一些的任务。
    .plain = “{ $tool }”没有在 { $seconds } 秒内完成。
problem-tool_crashed = { $tool } 崩溃了：{ $detail }
    .hint = 请附上 logs 文件夹中最新的文件来报告。
    .plain = “{ $tool }”崩溃了：{ $detail }
problem-tool_over_limit = { $tool } 在这个问题上已达到 { $limit } 次的上限。
    .hint = 如需更多，请在“设置 → 回答”中调高（settings.toml 的 [limits]）。
    .window = 如需更多，请在“设置 → 回答”中调高上限。
    .plain = “{ $tool }”在这个问题上已达到 { $limit } 次的上限。
problem-tool_keeps_failing = { $tool } 连续失败，在这个问题上已停用。
    .hint = 原因见它之前的错误。
    .plain = “{ $tool }”连续失败，在这个问题上已停用。
problem-too_many_calls = 一步最多发起 { $limit } 次调用。
    .hint = 如果仍有需要，请在下一步再调用。
problem-out_of_steps = 这个问题的步数已达上限。
    .hint = 如需更多，请在“设置 → 回答”中调高（settings.toml 的 limits.steps）。
    .window = 如需更多，请在“设置 → 回答”中调高上限。
problem-not_approved = 对 { $url } 的请求未获允许。
    .hint = 请在询问时允许，或在命令行加上 --yes。
    .window = 请重新提问，并选择“允许”。
problem-query_not_approved = 查询未发送，因为其中含有你私人资料里的内容：{ $words }
    .hint = 请在询问时允许，或在命令行加上 --yes。
    .window = 请重新提问，并选择“允许”。
problem-no_such_copy = 没有 { $day } 的历史记录副本。
    .hint = 不写日期即可使用全部副本。
problem-stopped = 未完成就已停止。
    .hint = 再问一次即可继续。
problem-calculation = 无法计算“{ $expression }”：{ $detail }。
    .hint = 请写成这样：2^10 / 3、15% of 80、3 mph to m/s 或 2026-03-01 - 2025-12-25。
problem-units_mismatch = “{ $expression }”中的单位不匹配：{ $detail }。
    .hint = 只有同一类的量才能相加、比较或换算。
problem-unknown_time_zone = 没有时区“{ $name }”。
    .hint = 请使用 Asia/Tokyo 这样的 IANA 名称，或 +08:00 这样的偏移量。

problem-wolfram_key_missing = 还没有设置 Wolfram|Alpha 的 AppID。
    .hint = 请在设置中输入，或运行“footnote key set wolfram”。
    .window = 请在设置中输入。
problem-wolfram_key_rejected = Wolfram|Alpha 拒绝了这个 AppID。
    .hint = 请在设置中重新输入。新申请的 AppID 可能要几个小时才生效，并且类型须为 Full Results API。
problem-wolfram_not_understood = Wolfram|Alpha 无法理解“{ $query }”。{ $suggestions }
    .hint = 请改用几个英文关键词或数学记号。
problem-wolfram_still_not_understood = Wolfram|Alpha 也无法理解“{ $query }”。
    .hint = 请改用搜索或计算器。
problem-wolfram_failed = Wolfram|Alpha 出错：{ $detail }
    .hint = 请稍后重试，并检查网络和该 AppID 的每月额度。

problem-python_no_sandbox = 没有可运行 Python 的沙箱，而 Footnote 绝不在沙箱之外运行代码（{ $detail }）。
    .hint = 请安装并启动 Docker 或 Podman。在 Linux 上，只要系统允许，也可以安装 bubblewrap 软件包。
problem-python_not_installed = { $engine } 可以运行代码，但还没有为它准备 Python。
    .hint = 请在设置中安装，或运行“footnote setup python”。
    .window = 请在设置中安装。
problem-python_sandbox_failed = { $engine } 无法运行代码：{ $detail }
    .hint = 可在“设置 → 诊断”中（或用“footnote doctor”）检查沙箱，或重新安装 Python。
    .window = 请使用“设置 → 诊断”检查，或重新安装 Python。
problem-python_image_failed = 无法构建 Python 镜像：{ $detail }
    .hint = 请检查容器引擎的网络，或在 settings.toml 的 python.image 中指定一个带有 Python 的镜像。
    .window = 请检查网络，或在“设置 → 计算 → 高级”中填写另一个容器镜像。
problem-code_failed = 代码运行失败，状态为 { $status }。
    .hint = 原因见它的错误输出。
problem-code_timed_out = 代码运行超过 { $seconds } 秒的时限，已被终止。
    .hint = 如需更多时间，请在设置中调高 Python 的时限。
problem-code_out_of_memory = 代码占用的内存超过 { $megabytes } MB 的上限，已被终止。
    .hint = 如需更多内存，请在设置中调高 Python 的内存上限。
problem-code_output_flood = 代码的输出超过 { $megabytes } MB，已被终止。
    .hint = 请让它只输出摘要，其余内容写入文件。
problem-code_too_many_processes = 代码启动的进程或线程超过 { $limit } 个，已被终止。
    .hint = 它只有一个 CPU，多开并无益处。
problem-code_disk_full = 代码写入的内容超过 { $megabytes } MB 或 { $files } 个文件的上限，已被终止。
    .hint = 请从会话文件中删除不需要的内容。
problem-not_in_workspace = 工作区中没有文件 { $path }。
    .hint = 现有文件：{ $files }。
problem-file_read_only = { $path } 位于附件目录中，附件是只读的。
    .hint = 请写入 uploads/ 之外的路径。
problem-file_not_opened = { $path } 不能从这里打开，因为系统可能会执行它。
    .hint = 请先保存，确认可信后再自行打开。

problem-tables_damaged = 此会话的表格文件 { $path } 已损坏。
    .hint = 请重新附加数据，损坏的文件会被另行存放。会话的回答和来源不在其中。
problem-table_empty = { $name } 中没有表格。
    .hint = 请确认它有表头和数据行。
problem-table_unreadable = { $name } 无法作为表格读取：{ $detail }
    .hint = 请用电子表格软件打开，另存为 CSV 或 xlsx 后再附上。
problem-table_too_large = { $name } 超过了 { $rows } 行或 { $columns } 列。
    .hint = 请只使用其中一部分。
problem-table_not_from_file = 表 { $name } 不是从文件读入的，无法换一种方式读取。
    .hint = 请把数据作为文件附上。
problem-no_such_table = 没有名为“{ $name }”的表。
    .hint = 现有的表：{ $known }。
problem-no_such_column = 没有名为“{ $name }”的列。
    .hint = 现有的列：{ $known }。
problem-sql_failed = 查询失败：{ $detail }
    .hint = 现有的表：{ $schema }
problem-sql_read_only = 只能运行一条只读语句，例如 SELECT。
    .hint = 查询结果会自动成为一张新表。
problem-sql_reaches_outside = 查询未运行，因为 { $name } 会访问数据库数据以外的内容。
    .hint = 请不使用它，直接查询表格。
problem-sql_timed_out = 查询未能在 { $seconds } 秒内完成。
    .hint = 请尽早筛选或分组，并用相等条件连接。
problem-sql_too_much = 查询超过了 { $rows } 行或 { $megabytes } MB 的上限。
    .hint = 请先分组，或加上 LIMIT。
problem-sql_not_number = 查询把“{ $column }”当作数字，但其中有文本“{ $cell }”。
    .hint = 请用 WHERE 排除这些行，或用 replace() 清理文本（注意单位是否一致）。与文本比较时，请加上'单引号'。
problem-sql_not_date = 查询把“{ $column }”当作日期，但其中有文本“{ $cell }”。
    .hint = 请用 WHERE 排除这些行，或用 substr() 拼出 '2024-03-05' 这样的日期。
problem-sql_date_as_number = 查询把“{ $column }”当作数字，但其中是日期 { $cell }。
    .hint = 加天数用 date(x, '+7 days')；算天数用 julianday(a) - julianday(b)；取日期用 date(x)，取年份用 strftime('%Y', x)。
problem-sql_number_with_text = “{ $column }”是数字，不能与文本“{ $text }”比较。
    .hint = 请写普通数字，例如 1200.5。不是数字的单元格算作空值，可用 IS NULL 查找。
problem-sql_date_with_text = “{ $column }”是日期，不能与“{ $text }”比较。
    .hint = 请写完整的日期，例如 '2024-03-05' 或 '2024-03-05 14:30'。不是日期的单元格算作空值，可用 IS NULL 查找。
problem-sql_unclear_division = { $division } 除不尽，而从查询中看不出是否要保留小数。
    .hint = 要保留小数，请写 { $fraction }；只要整数部分，请写 { $whole }。
problem-database_unknown = 没有名为“{ $name }”的数据库。
    .hint = 查询会话中的表时请不要填写，或从中选择：{ $known }。
problem-database_address_invalid = 这不是单台 PostgreSQL 服务器的地址，或者其中含有密码或未知的 sslmode。
    .hint = 请写成 postgresql://reader@db.example.org:5432/shop 的形式，密码单独输入。
problem-database_unreachable = 无法打开数据库“{ $name }”：{ $detail }
    .hint = 请检查设置中的地址和密码，并确认服务器正在运行。
problem-database_untrusted = 数据库“{ $name }”的证书不受信任，因此没有发送密码。其 SHA-256 指纹为 { $fingerprint }。原因：{ $detail }
    .hint = 请在地址中用 sslrootcert=文件 指明服务商的证书文件。如果你确信这台服务器没有问题，可在设置中测试并信任它的证书，或在地址中加上 certificate_sha256=指纹。
    .window = 如果你确信这台服务器没有问题，请测试它并选择信任证书。也可以在地址中用 sslrootcert=文件 指明服务商的证书文件。
problem-chart_needs_numbers = 列“{ $column }”中没有可绘制的数字。
    .hint = 请选择数值列，或先用 SQL 生成。
problem-chart_unfit = 无法用这张表绘制该图：{ $detail }。
    .hint = 请换一种图表，或先用 SQL 整理数据。
problem-chart_too_large = 图表的{ $what ->
        [points] 数据点
        [categories] 类别
        [slices] 扇区
        [series] 系列
        [rows] 行
       *[other] 元素
    }数会超过上限 { $limit }。
    .hint = 请先用 SQL 分组或筛选。
problem-no_such_place = 没有找到名为“{ $name }”的地点。
    .hint = 请只写城市名（中文或英文），或给出纬度和经度。
problem-weather_failed = Open-Meteo 出错：{ $detail }
    .hint = 请检查日期，或稍后重试。
problem-no_such_part = 这篇文本没有第 { $part } 部分。
    .hint = 它共有 { $parts } 个部分，从 1 开始。

## 时间线

activity-reading_pages = 阅读 { $count } 个网页
activity-library_shared = 资料库中的段落将发送给 { $host } 的模型
activity-library_covered = 查看了 { $total } 份文档中的 { $read } 份{ $unread ->
        [0] {""}
       *[other] ，有 { $unread } 份无法读取
    }
activity-service_answered = { $service } 返回了 { $count } 条结果
activity-service_remembered = 来自先前在 { $service } 的搜索：{ $count } 条结果
activity-service_slow = { $service } 较慢，同时询问下一个服务
activity-service_failed = { $cause }
activity-service_resting = 因近期多次失败而跳过：{ $cause }
activity-page_skipped = 跳过了一个网页：{ $cause }
activity-rendering = 该网页依赖脚本，改用浏览器打开
activity-reading_scan = 这是扫描件，正在识别文字
activity-pictures_not_seen = 这个模型看不到图片，只收到了从图片中识别出的文字
activity-kept_unread = 已保存到会话文件中，但未读取：{ $cause }
activity-table_read = 表 { $table }：{ $note }
activity-starting_searxng = 正在启动你的私有 SearXNG
activity-starting_model = 正在启动本地模型
activity-using_schema = 该模型不会自行调用工具，因此由 Footnote 逐步引导
activity-using_pipeline = 该模型难以使用工具，因此由 Footnote 查找，模型只负责撰写
activity-context_trimmed = 为适应模型的上下文，略去了较早的内容
activity-asking_again = 再次询问模型：{ $cause }
activity-retrying = { $seconds } 秒后重试：{ $cause }
activity-approval_needed = 要打开 { $url } 吗？这个地址是模型自己拼出来的，可能夹带你的问题或文件中的内容。
activity-approval_to_send = 要向 { $url } 发送 { $method } 请求吗？它可能会改动那里的内容。{ $content }
activity-approval_to_search = 要搜索以下内容来核对草稿吗？{ $queries }
activity-searches_capped = { $total } 条陈述中只搜索前 { $searched } 条，其余的与已找到的来源比对。
activity-approval_to_type = 要在 { $url } 的页面中输入“{ $text }”吗？它可能来自你的问题或文件。
activity-approval_to_use = 允许使用 MCP 服务器 { $server } 的 { $tool }（参数：{ $arguments }）吗？
activity-tool_changed = { $server } 的 { $tool } 在你允许之后更改了描述
activity-mcp_skipped = 已跳过：{ $cause }
activity-approval_to_query = 要发送查询“{ $query }”吗？其中这些内容来自你的私人资料：{ $words }
activity-queries_allowed = 你已允许本会话中的所有查询
activity-site_allowed = 你已允许本会话访问 { $site }
activity-approved = 你已允许
activity-denied = 未获允许
activity-from_record = 沿用了先前的结果
activity-out_of_steps = 已达到 { $limit } 步的上限，将根据已有资料作答
activity-answer_cut_short = 回答达到了模型的长度上限，已被截断
activity-judging = 正在对照来源核对 { $count } 个句子
activity-judge_failed = 模型未能对照来源核对这些句子：{ $cause }
activity-checker_failed = 这些句子的含义未经核对：{ $cause }
activity-check_stopped = 核对已停止，部分句子尚未核对
activity-repairing = 请模型修正 { $count } 个未在来源中找到的句子
activity-repair_failed = 未能修正，回答保持原样：{ $cause }
activity-checked = { $total } 句中有 { $found } 句在来源中找到
checked-unread = { $unread } 句与来源的用词一致，但含义尚未核对
checked-imported = 这些核对结果来自导入的文件，不是在本机得出的。
activity-read_from_pictures = { $count } 句是从图片中读出的，请对照图片核实
activity-no_source_used = 这个回答没有使用任何来源，因此未作核对。

provider-searxng = SearXNG
service-about-searxng = 你自己的服务器，在下方设置。
provider-brave = Brave
service-about-brave = 需要密钥。
provider-metaso = 秘塔
service-about-metaso = 需要密钥。中国大陆通常可访问。
provider-bocha = 博查
service-about-bocha = 需要密钥。中国大陆通常可访问。
provider-tavily = Tavily
service-about-tavily = 没有密钥也能用，但有限额。
provider-duckduckgo = DuckDuckGo
service-about-duckduckgo = 非官方接入，可能被拦截。
provider-bing = 必应
service-about-bing = 非官方接入，可能被拦截。中国大陆通常可访问。
provider-baidu = 百度
service-about-baidu = 非官方接入，可能被拦截。中国大陆通常可访问。
provider-wikipedia = 维基百科
service-about-wikipedia = 仅限百科条目。
provider-openalex = OpenAlex
service-about-openalex = 各学科的学术论文。
provider-arxiv = arXiv
service-about-arxiv = 科学与数学预印本。
provider-hn = Hacker News
service-about-hn = 程序员的讨论，通过 Algolia 搜索。

stage-pulling = 正在下载容器镜像
stage-installing = 正在安装程序
stage-building = 正在构建镜像
stage-downloading = 正在下载
stage-starting = 正在启动
phase-planning = 正在制定计划
phase-awaiting_plan = 计划已就绪，等你确认
phase-investigating = 正在调查
phase-filling_gaps = 正在补充缺漏
phase-cross_checking = 正在交叉核对
phase-writing = 正在撰写报告
phase-done = 报告已完成
limit-user = 已按你的要求提前结束搜索。
limit-time = 为不超出时间预算，已提前结束搜索。
limit-tokens = 为不超出词元预算，已提前结束搜索。

## 引用核对

verdict-supported = 已在来源中找到
verdict-partial = 部分找到
verdict-unsupported = 未在来源中找到
verdict-uncited = 未注明来源
verdict-unchecked = 未核对
verdict-from_picture = 从图片中读出
verdict-words_match = 用词与来源一致

aside-conclusion = 由其他句子得出的结论
aside-assumption = 已说明的假设
aside-common_knowledge = 教科书上的常数
derivation = 已重新算出 { $claim }：{ $formula }
cited-cell = “{ $row }”行，“{ $column }”列：{ $text }
cited-cell-without-row = “{ $column }”列：{ $text }

flag-conflict = 来源的说法不同：是“{ $source }”，而不是“{ $claim }”
flag-number = 来源中没有 { $claim }
flag-quote = 来源中没有引文“{ $claim }”
flag-name = 来源中没有“{ $claim }”
flag-assumed = 计算假定了 { $claim }，而问题和来源中都没有这个数
flag-no_such_source = 没有来源 { $claim }
flag-unopened_link = { $claim } 从未被打开过
flag-snippet_only = 仅依据搜索摘要，网页未被打开
flag-words_match = 用词和数字都见于来源，但含义尚未核对
flag-from_picture = 这是模型看图读出的，Footnote 无法核对
flag-imported = 此结果来自导入的文件，不是在本机得出的

method-text = 按文字比对
method-local = 由本地核对模型核对含义
method-model = 由模型核对含义

page-number = 第 { $page } 页
picture-number = 图片 { $number }
pasted-picture = 粘贴的图片
place-slide = 第 { $number } 张幻灯片
place-sheet = 工作表“{ $name }”
place-heading = “{ $text }”一节

table-note-day_first = “{ $column }”中 { $example } 这样的日期有两种读法，已按“日在前”读取：{ $why ->
        [chosen] 这是你的选择
        [rest_of_file] 文件的其余部分如此
        [regular] 这样各行更有规律
       *[usual] 这是更常见的写法
    }。
table-note-month_first = “{ $column }”中 { $example } 这样的日期有两种读法，已按“月在前”读取：{ $why ->
        [chosen] 这是你的选择
        [rest_of_file] 文件的其余部分如此
        [regular] 这样各行更有规律
       *[usual] 这是更常见的写法
    }。
table-note-decimal_comma = “{ $column }”中 { $example } 这样的数字有两种读法，已把逗号当作小数点：{ $why ->
        [chosen] 这是你的选择
        [rest_of_file] 文件的其余部分如此
        [regular] 这样各行更有规律
       *[usual] 这是更常见的写法
    }。
table-note-decimal_point = “{ $column }”中 { $example } 这样的数字有两种读法，已把句点当作小数点：{ $why ->
        [chosen] 这是你的选择
        [rest_of_file] 文件的其余部分如此
        [regular] 这样各行更有规律
       *[usual] 这是更常见的写法
    }。
table-note-separator = 可用作分隔符的符号不止一个，已采用“{ $separator }”：{ $why ->
        [chosen] 这是你的选择
        [rest_of_file] 文件的其余部分如此
        [regular] 这样各行更有规律
       *[usual] 这是更常见的写法
    }。
table-note-title = 表头上方的文字：{ $text }
table-note-no_header = 没有找到表头，各列已按顺序编号。
table-note-uneven_rows = 有 { $count } 行的单元格数与表头不同（从第 { $first_line } 行起），均已保留。
table-note-mixed_column = “{ $column }”中有 { $count } 个“{ $example }”这样的单元格，因此整列按文本保留。
table-note-odd_cells = { $table } 的“{ $column }”中有 { $count } 个单元格不是{ $kind ->
        [date] 日期
        [date_time] 日期
       *[other] 数字
    }，算作空值，不计入结果：{ $cells }
table-note-one_of_several = 这张工作表里不止一个表格，本表在第 { $first_line } 至 { $last_line } 行。
table-note-total_row = “{ $label }”一行像是合计，已保留，求和时请排除。
table-note-totals_left_out = 有 { $count } 行合计未计入表中，以免求和时重复计算：{ $text }
table-note-two_row_header = 表头有两行，已合并为列名。
table-note-units_row = 表头下面的一行已按单位读取，不算数据：{ $text }
table-note-text_around = 表格前后的文字（未计入表中）：{ $text }
table-note-spellings = “{ $column }”中既有“{ $one }”又有“{ $other }”，均按原样保留，算作不同的值。
table-note-view_skipped = 文件中的视图“{ $view }”无法读取，已略过：{ $detail }
table-note-credit = 数据来自 { $provider }

## 应用自己写的回答

answer-quotations = 还没有设置模型，以下是最相关来源的原文引用。
answer-quotations-instead = 模型没能给出回答，以下是最相关来源的原文引用。
answer-nothing-found = 没有找到与问题相符的内容，请换个说法试试。
report-summary = 摘要
report-disagreements = 来源之间的分歧
report-one-side = 一个来源说：
report-other-side = 另一个来源的说法不同：
report-open = 尚未解决的问题
report-nothing-found = 没有找到能回答这个问题的内容。

## 导出

export-attached = 附件：{ $names }
export-references = 参考来源
export-bibliography = 参考文献
export-retrieved = 获取于 { $date }
export-no-such-source = 没有这个来源
export-outline = 目录
export-closest = 最接近的段落
export-snippet = 仅有搜索摘要
export-mark = { $verdict }：{ $reasons }
export-first-rows = 共 { $total } 行，列出前 { $shown } 行
export-first-columns = 共 { $total } 列，列出前 { $shown } 列
export-data-from = 数据来自 { $providers }
export-picture-left-out = 未包含图片：{ $name }
export-findings = 附录：主要发现
export-support = { $count ->
        [0] 没有来源支持
        [1] 有 1 个来源支持
       *[other] 有 { $count } 个独立来源支持
    }
export-copies = （互为转载或同属一个网站，只计一次）
export-conflict = 另有来源说法不同
export-left-out = 未包含 { $name }：它对 JSON 来说太大，或无法读取。zip 备份可以容纳任意大小的文件。
export-needs-file = 这种格式无法直接显示，请用 -o 指定文件。
export-recorded-verdict = 导出文件中的结论：{ $verdict }
import-restored = 已导入 { $session }：{ $title }
import-present = { $session } 已存在，未作改动：{ $title }
import-continued = 已把较新的问答并入 { $session }：{ $title }
import-setup = 已从备份中恢复本机尚未设置的设置项和资料库文件夹。备份不含密钥，请重新输入。MCP 服务器处于关闭状态，需要你手动开启。
import-no-setup = 这台电脑上的 Footnote 已在使用中，因此未采用备份中的设置和资料库文件夹。
backup-left-out = 未包含：{ $name }。{ $cause }
backup-more-lines = 另有 { $count } 项。
history-restored = 已恢复 { $count } 个会话。
import-copied = 原编号已被另一个会话使用，已导入为 { $session }：{ $title }
import-corrected = 有 { $count } 条核对结论与来源不符，已更正。
export-stopped = 这个回答在完成前被停止。
export-interrupted = Footnote 在这个回答完成前被关闭。

## 终端

terminal-error = 错误
terminal-hint = 提示
terminal-checking = 正在对照来源核对句子…
terminal-install-checker = 运行“footnote setup checker”可安装一个小模型来核对含义。
terminal-thinking = 思考中
terminal-sources = 来源
terminal-session = 会话 { $session }
terminal-approve = { $question } [y/N]
terminal-approve-tool =
    { $question }
    它的自述：{ $description }
    仅此一次（y）、始终允许（a），还是拒绝（n）？[y/a/N]
terminal-approve-site =
    { $question }
    仅此一次（y）、本会话内允许此网站（a），还是拒绝（n）？[y/a/N]
terminal-approve-query =
    { $question }
    仅此一次（y）、本会话内允许所有查询（a），还是拒绝（n）？[y/a/N]
terminal-output = 标准输出
terminal-chat-welcome = 请提问。/attach 文件名 可为下一个问题添加附件，Ctrl-C 停止回答，Ctrl-D 退出。
terminal-attached = { $path } 将随下一个问题发送。
terminal-saved = 已保存 { $path }
terminal-no-sessions = 还没有会话。
terminal-nothing-found = 没有同时包含这些词的会话。
terminal-found-question = 问题
terminal-found-answer = 回答
terminal-deleted = 已删除会话 { $session }。
terminal-exported = 已写入 { $path }。
terminal-search-notice = 搜索词可能发往：{ $services }。如需选择，请在 settings.toml 中设置 search.providers；--offline 则完全不发送。
terminal-recited = 引用已改为 { $sources }
terminal-download = 要把 { $what }（{ $megabytes } MB）下载到 { $path } 吗？
terminal-updated = 已是最新。
terminal-answer-time = 用本机的处理器，{ $name } 回答一个问题大约需要 { $seconds } 秒。
checker-name = 本地核对模型
terminal-with-checker = { $name } 和本地核对模型
terminal-checker-old = 现有的本地核对模型仅支持英文，已不再使用。新模型也支持中文，下载后会取代旧模型。
terminal-checker-missing = 模型已可使用，但本地核对模型未能安装。{ $reason }可用“footnote setup checker”添加。
terminal-library-notice = 资料库中的段落可能会发送给 { $host } 的模型。使用“--scope web”可以不用资料库。
terminal-library-reading = 正在读取
terminal-library-embedding = 正在建立语义索引
terminal-library-missing = （找不到，已保留其文本）
terminal-library-counts = 已索引 { $count } 份文档{ $unread ->
        [0] 。
       *[other] ，另有 { $unread } 份无法读取：
    }
terminal-library-removed = 已从资料库移除，并删除了 { $count } 份文档的索引文本。文件本身没有改动。
terminal-plan = 研究计划（预算 { $minutes } 分钟、{ $tokens } 词元）：
terminal-plan-edit = 按回车开始；也可以输入子问题来添加，或输入 -2 删去第 2 条。
terminal-findings = { $count } 条发现
terminal-key-findings = 主要发现（= 表示转载或同一网站，≠ 表示说法不同）：
terminal-independent = { $count } 个独立来源
terminal-resume = 继续研究：footnote resume { $session }
terminal-searching-for = 将搜索：
terminal-tokens = 词元：输入 { $input_tokens }，输出 { $output_tokens }
terminal-cost = 费用：{ $cost }
terminal-estimated-cost = 预计费用约 { $cost }。
terminal-key-prompt = { $name } 的密钥：
terminal-key-saved = 已把密钥“{ $name }”存入钥匙串。
terminal-key-unbound = 设置中还没有名为“{ $name }”的条目。该密钥将归属于第一次使用它的地址。
terminal-key-deleted = 钥匙串中已没有密钥“{ $name }”。

doctor-data = 数据文件夹
doctor-settings = 设置
doctor-history = 历史记录
doctor-keychain = 钥匙串
doctor-model = 模型
doctor-search = 搜索
doctor-browser = 浏览器
doctor-wolfram = Wolfram|Alpha
doctor-mcp = MCP 服务器
doctor-mcp-works = { $server } 响应正常，有 { $count } 个工具
doctor-mcp-off = { $server } 已关闭
doctor-python = Python
doctor-database = 数据库
doctor-database-works = { $name } 响应正常
doctor-llama-old = 有更快的 llama.cpp 可用。可在“设置 → 模型”中获取，或运行：footnote setup model --update
doctor-checker = 本地核对模型
doctor-checker-works = 已安装
doctor-checker-absent = 未安装；“footnote setup checker”可添加
doctor-checker-old = 旧模型仅支持英文，已不再使用；“footnote setup checker”可换成也支持中文的新模型
doctor-sessions = { $count } 个会话
doctor-keychain-works = 可用
doctor-model-works = { $name } 有响应
doctor-wolfram-works = 测试查询有响应
doctor-python-works = 在 { $engine } 中运行，可用：{ $libraries }
doctor-search-works = { $service } 对测试搜索返回了 { $count } 条结果

## 原生菜单

menu-file = 文件(&F)
menu-edit = 编辑(&E)
menu-view = 视图(&V)
menu-window = 窗口(&W)
menu-help = 帮助(&H)
menu-new_session = 新建会话
menu-attach = 添加附件…
menu-export = 导出会话…
menu-import = 导入会话…
menu-back_up = 备份全部会话…
menu-settings = 设置…
menu-find = 在对话中查找…
menu-find_next = 查找下一个
menu-find_previous = 查找上一个
menu-search_history = 搜索历史记录…
menu-toggle_sidebar = 显示或隐藏会话列表
menu-library = 资料库
menu-activity = 使用统计
menu-zoom_in = 放大
menu-zoom_out = 缩小
menu-zoom_reset = 实际大小
menu-doctor = 诊断
menu-shortcuts = 键盘快捷键
menu-about = 关于 Footnote
menu-quit = 退出
menu-undo = 撤销
menu-redo = 重做
menu-cut = 剪切
menu-copy = 复制
menu-paste = 粘贴
menu-select_all = 全选
menu-hide = 隐藏 Footnote
menu-hide_others = 隐藏其他
menu-services = 服务
menu-minimize = 最小化
menu-fullscreen = 全屏
menu-close = 关闭窗口
menu-tagline = 出示证据的研究助手

part-checker = 本地核对模型
part-checker-help = 在本机运行的小模型，支持中文和英文。所用模型是本地模型或能力较弱、没有模型，或关闭了模型核对时，由它来核对句子。
part-checker-remove-title = 移除本地核对模型？
part-checker-remove-warning = 将释放 { $done } 空间。以往的核对结果会保留，之后也可以重新下载。
part-checker-installed = 本地核对模型已安装。
part-checker-removed = 本地核对模型已移除。
part-embedder = 语义搜索
part-embedder-help = 可选的小模型，换了说法或换了语言的段落也能找到。它在本机运行。
part-embedder-remove-title = 移除语义搜索？
part-embedder-remove-warning = 将释放 { $done } 空间。关键词搜索仍然可用，之后也可以重新下载。
part-embedder-installed = 语义搜索已安装。
part-embedder-removed = 语义搜索已移除。
part-ocr = 文字识别
part-ocr-help = 在本机识别扫描件和图片中的中英文。约占 500 MB 磁盘空间。
part-ocr-remove-title = 移除文字识别？
part-ocr-remove-warning = 已识别的文字会保留，之后也可以重新下载。
part-ocr-installed = 文字识别已安装。
part-ocr-removed = 文字识别已移除。
part-searxng-installed = 你的私有 SearXNG 已在 { $detail } 运行，搜索将使用它。
part-searxng-removed = 私有 SearXNG 已移除。
part-model-installed = 本地模型已安装，并已选用为“{ $detail }”。
part-model-removed = 本地模型已移除。
part-python-installed = Python 已安装，将在 { $detail } 中运行。
part-python-removed = Python 已移除。

## 报告及其版本

report-other = 其他发现
report-failed = 以下问题因出错而未能查找：
finding-left-out = （为求简短，未写入报告。）
retracted = 已撤稿
revision-edit = 手动编辑
revision-find-source = 为一句话查找来源
revision-correct = 更正一句话
revision-remove = 删除一句话
revision-restore = 恢复到较早的版本
terminal-revised = 这是第 { $version } 版，即会话的第 { $turn } 轮。用 export --turn 可以导出任一版本。
export-figure = 图
export-table = 表
export-notes = 注释
export-working-tables = 计算用表
export-json-is-whole = JSON 总是完整的记录，不能与 --clean 或 --style 同用。
export-marked = { $count ->
    [0] 这份文档中没有带标记的句子。
   *[other] 这份文档中有 { $count } 句话未通过核对。清稿不会显示这些标记。
}
activity-links_not_tried = 有 { $count } 个链接没有打开，因为这次核对不使用网络，或已达到上限。它们可能是有效的。
problem-nothing_to_revise = 这里没有可以修改的报告或回答。
    .hint = 请先提问，再修改回答。
problem-no_such_section = 没有第 { $number } 节。全文共 { $sections } 节。
    .hint = 请从 1 开始数。
problem-no_such_passage = 这个版本里没有这段文字。
    .hint = 请重新选择。
problem-revision_needs_model = 这项修改需要模型。
    .hint = 请选择一个模型，或手动编辑。
problem-revision_too_long = 模型一次改不了这么多内容。文字没有改动。
    .hint = 请每次只修改一节或一段。
problem-revision_changed_nothing = 文字没有变化，因此没有生成新版本。
    .hint = 请更具体地说明要改什么。
problem-revision_declined = 模型没有生成新版本。它说：“{ $reply }”
    .hint = 请换一种改法，或自己编辑文字。
problem-revision_left_nothing = 这样会删掉全部文字。文字没有改动。
    .hint = 请选择较小的范围。
problem-no_source_found = 没有找到这样说的来源。文字没有改动。
    .hint = 请更正这句话，或将它删除。
problem-style_unknown = 没有名为“{ $name }”的引用格式。
    .hint = 请使用以下格式之一，或一个 CSL 文件：{ $known }。
problem-style_invalid = { $path } 不能用作引用格式：{ $detail }
    .hint = 请重新获取该格式的 CSL 文件，例如从 Zotero 的样式库下载。

## 项目、文献记录和对比表

problem-no_such_project = 没有名为“{ $name }”的项目。
    .hint = 请对照项目列表检查名称，或先创建它。
problem-project_exists = 已有名为“{ $name }”的项目。
    .hint = 请换一个名称。
problem-in_other_project = 这个会话属于项目“{ $name }”。
    .hint = 请新建会话，或先在侧栏中移动它。
problem-project_name_unfit = 项目名称须为 1 至 { $limit } 个字符。
    .hint = 请输入简短的名称。
problem-no_references = 在 { $name } 中没有找到文献记录。
    .hint = 请导出为 BibTeX、RIS、CSL JSON、PubMed 或 EndNote 格式。
problem-entry_unread = 第 { $line } 行的条目已损坏或没有标题，未能导入：{ $opening }
    .hint = 请改正后重新导入。已有的记录不会重复添加。
problem-entry_file_missing = 没有找到“{ $title }”的文件：{ $path }
    .hint = 记录已保留。请把文件放在文献列表旁边，再导入一次。
problem-record_needs_title = 文献记录必须有标题。
    .hint = 请输入标题。
problem-doi_unknown = 没有找到 DOI 为“{ $doi }”的文献。
    .hint = DOI 形如 10.1000/abc123。请检查，或手动填写。
problem-no_open_pdf = { $url } 没有返回 PDF。
    .hint = 请在浏览器中下载这篇论文，再添加文件。
problem-source_not_saved = 只能保存来自网络的来源。
    .hint = 要添加自己的文件，请把它拖到项目或资料库中。
problem-grid_columns_unfit = 对比表可有 1 至 { $columns } 个问题，每个不超过 { $characters } 个字符。
    .hint = 请减少或缩短问题，且不要留空。
problem-grid_too_long = 对比表最多可有 { $limit } 份文档。
    .hint = 请把需要的文档放入一个项目，再在项目中提问。
problem-grid_has_no_documents = 没有可以询问的文档。
    .hint = 请向项目或资料库添加文档，并至少勾选一份。
problem-grid_unclear = 有 { $count } 个单元格没有得到可用的回答。其余的已保留。
    .hint = 请继续填表以重试，或换一个模型。
    .window = 请选择“继续填表”以重试，或换一个模型。
problem-grid_declined = 这张对比表未获允许，因此没有填写。
    .hint = 请改为搜索文档。
problem-no_such_cell = 这个单元格已不在对比表中。
    .hint = 请重新打开会话。
activity-approval_to_fill = 要逐份询问 { $documents } 份文档吗？大约需要 { $tokens } 个词元。
grid-document = 文档
grid-check = 核对
grid-passage = 原文
grid-page = 页码
grid-unfilled = 尚未读取
grid-by-user = 由你设定
grid-quotation = 最接近的原文
grid-not-stated = 未提及
grid-not-in-excerpts = 已读段落中未提及
grid-estimate = 需要填写 { $documents } 份文档的 { $cells } 个单元格。{ $tokens ->
        [0] {""}
       *[other] 大约需要 { $tokens } 个词元。
    }
records-imported = 新增记录 { $added } 条，合并重复 { $merged } 条，找到文件 { $with_file } 个。
import-project = 项目：{ $name }
terminal-grid-progress = 已读 { $done } / { $total } 份文档
terminal-grid-resume = 要填完其余部分：footnote grid --session { $session }
terminal-project-created = 已创建项目“{ $name }”。
terminal-project-deleted = 已删除项目“{ $name }”。你的文件没有改动。
terminal-project-sessions = 同时删除它的 { $count } 个会话吗？
terminal-project = { $name }（{ $documents } 份文档，{ $sessions } 个会话）
terminal-no-projects = 还没有项目。
