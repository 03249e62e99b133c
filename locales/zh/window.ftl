### 窗口里的文字。问题、活动和工具步骤的文字在 engine.ftl 中。

## 通用

app-name = Footnote
cancel = 取消
delete = 删除
remove = 移除
dismiss = 关闭提示
close = 关闭
copied = 已复制
loading = 正在加载
use = 使用
on-this-computer = 本机运行
duration-ms = { $ms } 毫秒
duration-seconds = { $seconds } 秒
duration-minutes = { $minutes } 分 { $seconds } 秒
size-bytes = { $bytes } B
size-kilobytes = { $kilobytes } kB
size-megabytes = { $megabytes } MB
size-gigabytes = { $gigabytes } GB
fix-model = 模型设置
fix-answers = 调整上限
fix-check = 核对设置
fix-search = 搜索设置
fix-web = 网络设置
fix-calculate = 计算设置
fix-settings = 打开设置
fix-folder = 打开数据文件夹
technical-cause = 详细信息：{ $cause }
problem-with-cause = { $message }详细信息：{ $cause }

## 新会话

welcome-title = 有据可查的回答
welcome-lead = 提一个问题。点击引用，就能看到 Footnote 当时读到的原文。
welcome-ready = 已就绪
welcome-calculate = 计算
welcome-calculate-text = 精确计算算式、换算单位、推算日期，无需设置。
welcome-example = 3万 * 15%
welcome-try = 试试 { $example }
welcome-files = 引用你的文件
welcome-files-text = 支持 PDF、保存的网页、文本、CSV 和电子表格，无需设置。
welcome-search = 搜索网页
welcome-search-off = 搜索已关闭：没有可用的搜索服务。
welcome-search-on = 你的搜索词可能会发送给：{ $services }。
welcome-change-search = 更改服务
welcome-set-up-search = 设置搜索
welcome-model = 撰写回答
welcome-model-off = 需要一个模型。在此之前，回答只有计算结果，以及搜索和文件中的原文引用。
welcome-model-on = 由 { $model } 根据来源撰写，并注明出处。
welcome-set-up-model = 设置模型

## 首次运行

first-lead = 选一个模型来撰写回答，也可以直接提问。
first-servers = 使用 Ollama 或 LM Studio
first-server-looking = 正在本机查找…
first-server-none = 没有发现正在运行的 Ollama 或 LM Studio。
first-server-empty = { $name } 正在运行，但还没有模型。
first-server = 使用 { $name }
first-server-text = 它正在本机运行。
first-download = 下载本地模型
first-download-text = { $state ->
        [installed] 本机已有 { $name }。
        [partial] { $name } 还需下载 { $size }，磁盘可用 { $free }。
       *[absent] { $name } 在本机运行，需下载 { $size }，磁盘可用 { $free }。
    }
first-download-time = 每次回答约需 { $time }。
first-all-models = 全部本地模型
first-key = 使用服务商的密钥
first-key-text = 服务商会看到你的问题和相关来源，并可能收费。
first-key-open = 粘贴密钥
first-own = 使用自己的服务器
first-own-text = 另一台电脑上的模型，或其他兼容 OpenAI 接口的服务。
first-own-button = 输入地址
first-quotations = 仅引用原文
first-quotations-text = 提供计算结果，以及网页和文件中注明出处的原文。
first-skip = 暂时跳过

## 回答

conversation = 对话
to-latest = 回到最新内容
answer-ready = 回答已完成。
answer-mended = 回答已在核对后修改。
retry = 重试
copy-answer = 复制回答及参考来源
copy-code = 复制代码
task-done = 已完成
task-open = 未完成
citation = 来源 { $number }：{ $title }
citation-on-page = 来源 { $number }：{ $title }，{ $page }
citation-missing = 引用了并不存在的来源 { $number }
sources = 来源
tokens = 输入 { $input }、输出 { $output } 个词元
tokens-cached = 输入 { $input }（缓存 { $cached }）、输出 { $output } 个词元
cost-about = 约 { $cost }。
mode-name = { $mode ->
        [native] 工具调用
        [schema] 逐步引导
        [pipeline] 仅撰写
       *[auto] 自动
    }
mode-help = { $mode ->
        [native] 由模型自行调用工具，多数大模型都能做到。
        [schema] 适用于不会调用工具的模型：由 Footnote 逐步引导。
        [pipeline] 适用于小模型：由 Footnote 搜索、计算并添加引用，模型只负责撰写。
       *[auto] 由 Footnote 根据服务器的信息和模型的表现来选择。
    }
turn-stopped = 已停止，回答未完成。
turn-interrupted = 回答还没完成，Footnote 就被关闭了。
files = 文件
files-open-folder = 打开文件夹
files-title = 本会话的文件
files-empty = 还没有文件。
files-empty-help = 你添加的附件，以及 Footnote 下载的内容和生成的图表、表格都会保存在这里。不妨添加一个 CSV 文件，让它画张图。
file-open = 打开
file-open-named = 打开 { $name }
file-save = 另存为…
file-save-named = 另存为…（{ $name }）
file-saved = 已保存到 { $path }
file-unread = 已保存，未读取
file-unread-help = 这个文件随会话保存。它无法作为文本读取，因此不是来源。

## 图片和 Wolfram|Alpha 的结果

figure = 图片：{ $name }
figure-enlarge = 放大
figure-missing = 无法加载这张图片。
wolfram-results = Wolfram|Alpha 的结果
wolfram-interpretation = 对输入的理解
wolfram-assuming = 假定：{ $assumption }
wolfram-credit = Computed by Wolfram|Alpha
wolfram-more-pods = 另有 { $count } 项内容
wolfram-more-results = 另有 { $count } 个 Wolfram|Alpha 结果

## 引用核对

check-caveat = “已找到”表示句子照录了来源，或经模型、本地核对模型对照原文读过，不代表来源本身无误。核对也可能出错，重要之处请阅读原文。
check-reading = 正在对照来源核对句子…
check-stop = 停止核对
check-read-now = 现在核对
check-imported = 这些核对结果来自导入的文件，不是在本机得出的
standing-pending = 正在核对…
standing-found-with-note = 已在来源中找到，另有提示
standing-note = 有提示
standing-aside = 不属于事实陈述，未核对
flag-in-general = { $flag ->
        [conflict] 来源的说法不同
        [number] 有数字或日期不在来源中
        [quote] 有引文不在来源中
        [name] 有名称不在来源中
        [assumed] 计算用到的某个数，在问题和来源中都没有出现
        [no_such_source] 引用了并不存在的来源
       *[unopened_link] 链接的网页从未打开过
    }
claim = 句子及其核对结果
no-passage = 这句话没有可供对照的原文。
no-close-passage = 这个来源中没有与这句话相近的段落。
closest-passage = 下面只是最相近的段落，此处并未引用这个来源。
closest-passage-in = 最相近的段落（未引用）：{ $source }
whole-table = 完整表格
citation-added = 模型在这里没有注明来源，Footnote 补上了 { $now }。
citation-corrected = 模型引用的是 { $written }，Footnote 改成了 { $now }。
cited-by = 被 { $count } 句话引用
first-version = 回答的初稿
first-version-show = 核对后已修改，查看初稿
first-version-hide = 核对后已修改，收起初稿

## 时间线

working = 正在处理…
thinking = 正在思考…
writing = 正在撰写…
waiting-for-you = 等待你的决定…
reasoning = 思考过程
recap-steps = { $count } 个步骤
recap-sources = { $count } 个来源
recap-failed = { $count } 个失败
call-arguments = “{ $tool }”的输入
call-result = 结果
call-output = 输出
call-errors = 错误和警告
call-running = 进行中
call-stopped = 已停止
call-failed = 失败
call-refused = 已拒绝
services-unavailable = { $count } 个服务不可用
allow = 允许
allow-open = 允许打开
allow-send = 允许发送
allow-type = 允许输入
deny = 拒绝
approval-open = 要打开这个地址吗？它是模型自己拼出来的，可能夹带你的问题或文件中的内容。
approval-send = 要发送这个 { $method } 请求吗？它可能会改动对方的数据。
approval-type = 要在网页中输入这段文字吗？它可能来自你的问题或文件。
approval-query = 要发送这个查询吗？其中含有你私人资料里的内容，对方服务会看到。
approval-query-text = 查询
approval-private-words = 来自你的资料
allow-site = 本会话内允许此网站
allow-queries = 本会话内都允许
approval-content = 请求头和正文
approval-text = 文字

## 证据

evidence = 证据
close-evidence = 关闭证据
source-number = 来源 { $number }
source-kind = { $kind ->
        [page] 网页
        [snippet] 搜索摘要
        [table] 表格
        [computation] 计算
        [picture] 图片
       *[document] 文档
    }
snapshot-taken = 保存于 { $time }
snapshot-author = 作者：{ $author }
snapshot-published = 发布于 { $date }
snapshot-hash = 文本的 SHA-256：{ $hash }
snapshot-text = 来源的正文
snippet-warning = Footnote 没有打开这个网页，以下只是搜索引擎给出的摘要。
passage-position = 第 { $position } 处，共 { $count } 处
previous-passage = 上一处
next-passage = 下一处

## 设置

settings = 设置
close-settings = 关闭设置
settings-more = 更多设置
data-folder = 数据文件夹
address = 地址
test = 测试
testing = 正在测试…
save = 保存
saving = 正在保存…
saved = 已保存。
advanced = 高级
set-up = 安装
look-again = 重新查找
settings-group = { $group ->
        [answering] 撰写回答
        [sources] 来源与工具
       *[upkeep] 本机
    }
settings-page = { $page ->
        [model] 模型
        [answers] 回答
        [check] 核对
        [search] 搜索
        [web] 网络
        [library] 资料库
        [calculate] 计算
        [databases] 数据库
        [mcp] MCP
        [data] 数据与备份
        [activity] 使用统计
        [doctor] 诊断
       *[general] 通用
    }
unsaved-title = 不保存就离开？
unsaved-warning = 你在这一页的修改还没有保存。
unsaved-discard = 放弃修改
number-invalid = 请输入 { $least } 到 { $most } 之间的整数。
amount-invalid = 请输入金额，例如 2.5，不要带货币符号。

state-model-ok = 目前由 { $name } 撰写回答。
state-model-absent = 目前没有使用模型，回答只有原文引用和计算结果。
state-model-unknown = 已选择“{ $name }”，但还没有设置它。
state-needs-key = { $name } 缺少密钥。
state-search-ok = { $count } 个搜索服务已就绪。
state-search-resting = 所有搜索服务都因多次失败而暂停使用。
state-wolfram-ok = 已设置 Wolfram|Alpha。
state-wolfram-absent = 尚未设置 Wolfram|Alpha。算式、单位和日期的计算不受影响。
state-databases = { $count ->
        [0] 尚未添加数据库。
       *[other] 已添加 { $count } 个数据库。
    }

general-intro = Footnote 的语言和外观，更改后立即生效。
general-language = 语言
general-language-help = 用于按钮、菜单和提示。
general-language-system = 跟随系统
general-theme = 主题
general-theme-help = 可以随系统自动切换深浅色。
general-theme-option = { $theme ->
        [light] 浅色
        [dark] 深色
       *[system] 跟随系统
    }
general-zoom = 缩放
general-zoom-help = 放大或缩小文字和整个界面。

answers-instructions = 自定义指令
answers-instructions-intro = 写下你对每个回答的要求。这些内容会随每个问题发送给模型，请不要写入机密信息。
answers-instructions-example = 例如：我是一名护士。回答尽量简短，使用公制单位，优先引用官方来源。
answers-instructions-count = { $count } / { $most } 字
answers-instructions-excess = （超出 { $excess } 字）
answers-limits = 每个问题的上限
answers-limits-intro = 上限越高，模型查得越深入，但耗时更长，费用也可能更高。
answers-steps = 步骤数
answers-steps-help = 模型最多搜索、阅读或计算几轮，之后必须作答。默认为 12。
answers-searches = 搜索次数
answers-searches-help = 每种搜索（如网页、论文）最多使用几次。默认为 6。
answers-saved = 已保存，从下一个问题起生效。
spending = 花费
spending-intro = 设有价格的模型本月已花费 { $spent }。价格可在“模型 → 高级”中设置。
spending-cap = 每月上限
spending-cap-help = 达到上限后工作会暂停，已完成的内容不会丢失。留空表示不设上限。
spending-currency = 货币符号

storage-intro = 会话、资料库索引和设置都保存在这个文件夹中。密钥不在其中，而是存放在系统钥匙串里。
storage-counting = 正在统计大小…
storage-kind = { $kind ->
        [sessions] 会话及其来源和文件
        [library] 资料库索引
        [parts] 已下载的模型和 Python
       *[other] 设置、日志和缓存
    }
storage-total = 合计
storage-backup = 备份
storage-backup-help = 把全部会话及其文件、设置和资料库文件夹列表存为一个 zip 文件，不含密钥。
copies = 自动副本
copies-help = 在你使用 Footnote 的每一天，它都会为历史记录留一份副本，并保留最近三份。你删除的会话也会从副本中删除。
copies-none = 还没有副本。
copy-sessions = { $count } 个会话
copy-complete = 历史记录没有缺失
copy-restore = 恢复 { $count } 个缺失的会话
storage-export = 备份全部会话…
storage-import = 导入…

usage-intro = 根据现有的会话统计，已删除的会话不计入。这些数据只留在本机。
usage-period = 时间范围
usage-period-option = { $period ->
        [day] 24 小时
        [week] 7 天
        [month] 30 天
       *[all] 全部
    }
usage-questions = { $count } 个问题
usage-empty = 这段时间没有使用记录
usage-empty-help = 提一个问题，或选择更长的时间范围，就能看到用了哪些模型和工具、耗时多久、失败几次。
usage-models = 按模型
usage-models-note = 词元（token）是模型计量文字的单位，服务商按它计费。失败次数包括后来重试的请求。
usage-tools = 按工具
usage-tools-note = 工具的词元数是估算值，指模型发给它和从它收到的内容。失败次数包括被拒绝的调用。
usage-column = { $column ->
        [calls] 调用
        [failures] 失败
        [mean] 平均耗时
        [longest] 最长耗时
        [input] 输入词元
       *[output] 输出词元
    }
usage-tool-of-server = { $tool }（{ $server }）
usage-tool = { $tool ->
        [search_web] 网页搜索
        [search_hn] Hacker News 搜索
        [search_papers] 论文搜索
        [fetch_url] 阅读网页
        [fetch_rss] 阅读订阅源
        [browse] 浏览器
        [http_request] API 请求
        [search_library] 资料库搜索
        [list_library] 列出资料库文档
        [read_document] 阅读文档
        [fill_grid] 对比表
        [check_draft] 草稿核对
        [calculate] 计算器
        [wolfram_short] Wolfram|Alpha 简答
        [wolfram_full] Wolfram|Alpha 详答
        [run_python] Python
        [run_sql] 表格查询
        [make_chart] 绘制图表
        [get_weather] 天气
        [list_files] 列出文件
        [read_file] 读取文件
        [look_at] 查看图片
        [write_file] 写入文件
        [get_current_time] 查看时间
       *[other] { $tool }
    }

checkup-intro = 逐项实际检测，会向你的模型和各项服务发送一次简短的测试请求。
checkup-running = 正在检测，请稍候…
checkup-again = 重新检测
checkup-summary = { $count ->
        [0] 没有需要处理的问题。
       *[other] 有 { $count } 项需要处理。
    }
checkup-health = { $health ->
        [broken] 需要处理
        [absent] 可选，暂不可用
       *[ok] 正常
    }
checkup-no-checker = 尚未安装。没有较强的模型可用时，它能对照来源核对中文和英文句子。

download = 下载
download-resume = 继续下载
download-size = 尚未安装，需要下载 { $total }。
download-partial = 已下载 { $done }，共 { $total }
download-installed = 已安装（{ $total }）
setup-progress = 进度
setup-preparing = 正在准备…
setup-removing = 正在移除…
setup-stage = { $stage }…
setup-stage-so-far = { $stage }：已完成 { $done }
setup-stage-step = { $stage }：第 { $done } 步，共 { $total } 步
setup-stage-of = { $stage }：{ $done } / { $total }

key-missing = 尚未保存。输入的内容会存入系统钥匙串。
key-saved = 已存入系统钥匙串，无法再次显示。
key-environment = 取自环境变量 { $variable }。
key-replace = 输入新内容即可替换
key-remove = 从钥匙串移除
key-removed = 已从钥匙串移除。
saved-needs-key = 新地址已保存。旧密钥不会发往新地址，请重新输入密钥。
key-remove-question = 移除已保存的密钥？
key-remove-warning = 移除后无法从 Footnote 找回。再次使用该服务时，需要重新输入。

model-intro = 可以使用服务商或你自己的服务器。
model-to-local = 也可以下载本地模型
model-choices = 用于回答的模型
model-new = 新模型
model-add = 添加其他模型
model-editing = 编辑“{ $entry }”
model-remove = 移除“{ $entry }”
model-remove-title = 移除这个模型？
model-remove-warning = “{ $entry }”将从设置中移除，它以往的回答会保留。
model-provider = 服务商
model-other-server = 其他服务器
model-protocol = 协议
model-protocol-option = { $protocol ->
        [responses] OpenAI Responses
        [anthropic] Anthropic Messages
        [ollama] Ollama
       *[chat] Chat Completions
    }
model-address-help = { $protocol ->
        [anthropic] 例如 https://api.anthropic.com/v1。
        [ollama] 例如 http://localhost:11434。
       *[other] 例如 https://api.deepseek.com/v1 或 http://localhost:8080/v1。
    }
model-key = API 密钥（如果服务器需要）
model-key-required = API 密钥
model-name = 模型名称
model-name-help = 可以直接输入，也可以从服务器的列表中选择。
model-list = 列出模型
model-listing = 正在向服务器获取模型列表…
model-listed = { $count ->
        [0] 服务器没有列出模型，请直接输入名称。
       *[other] 服务器列出了 { $count } 个模型，输入文字可以筛选。
    }
model-list-failed = 未能获取列表，但你可以直接输入名称。{ $cause }
model-search-suggestion = 在中国大陆，建议再为搜索配置秘塔或博查的密钥。
model-search-set-up = 设置{ $name }
model-is-local = { $name } 由 Footnote 在本机运行，不需要地址和密钥。
model-tools = 工具模式
model-context = 上下文大小（词元）
model-context-help = 模型一次能读多少内容。留空则由 Footnote 自行确定。
model-context-invalid = 请填写整数（例如 32768），或者留空。
model-timeout = 等待时限（秒）
model-timeout-help = 模型没有任何输出时，Footnote 最多等待多久。默认为 { $seconds }。
model-price = { $side ->
        [inputPrice] 每百万输入词元的价格
       *[outputPrice] 每百万输出词元的价格
    }
model-price-help = 可不填。填写后，每个回答都会显示费用。
model-works = { $name } 可以正常回答。
model-save = 保存并使用
model-saved = 已保存。下一个问题将由 { $name } 回答。

local-models = 本地模型
local-intro = 在本机运行，不需要密钥或账号。
local-recommended = 推荐
local-memory = 需要 { $memory } GB 内存
local-time = 每次回答约 { $time }
local-time-help = 用时是根据对处理器的简短测试估算的，有显卡时可能更快。
local-seconds = { $seconds } 秒
local-minutes = { $minutes } 分钟
local-update = 有更快的 llama.cpp 可用（{ $size }），已有的模型不受影响。
update = 更新
local-no-memory = 本机的内存可能不够。
local-no-space = 磁盘空间不足。
local-in-use = 使用中
local-computer = 本机内存 { $memory } GB，磁盘可用 { $free }。
local-runtime = 首次使用还会下载 llama.cpp，约 { $size }。
local-checker = 安装时还会下载本地核对模型（{ $size }），用来对照来源核对回答。
local-remove-title = 移除 { $name }？
local-remove-warning = 将释放 { $done } 空间。以往的回答会保留，之后也可以重新下载。
local-file = 使用我自己的文件…
local-file-help = GGUF 格式的模型。

searxng = 私有 SearXNG
searxng-intro = 替你同时查询多个搜索引擎的服务器，无需密钥。它只在本机的容器中运行，随 Footnote 启动。
searxng-looking = 正在查找 Docker 或 Podman…
searxng-no-engine = 需要 Docker 或 Podman，请安装并启动其中之一。
searxng-engine-silent = 已安装，但 Docker 和 Podman 都没有响应，请启动运行它的那一个。
searxng-absent = 尚未安装，已找到 { $engine }。
searxng-replaces = 已找到 { $engine }，安装后会取代下方的地址。
searxng-state = { $state ->
        [running] 正在 { $engine } 中运行：{ $url }
        [stopped] 已安装在 { $engine } 中，目前未运行。Footnote 会在需要时启动它。
       *[absent] { $engine } 中已没有它的容器，请重新安装或移除。
    }
searxng-region = 使用哪个地区的搜索引擎
searxng-region-option = { $region ->
        [china] 中国大陆的搜索引擎
       *[world] 国际搜索引擎
    }
searxng-old = 它的镜像已超过两个月，部分搜索引擎可能已失效。
searxng-mirror = Docker Hub 镜像站（可选）
searxng-mirror-help = 如果 Docker Hub 很慢或无法访问，请填写镜像站的主机名。
searxng-remove-title = 移除私有 SearXNG？
searxng-remove-warning = 它的容器将被删除，搜索会改用其他服务。之后可以重新安装。

search-title = 已有的 SearXNG
search-intro = 可选：你自己的搜索服务器，需要开启 JSON 输出。
search-address-help = 填写它的首页地址，例如 http://localhost:8080。留空则不使用。
search-login = 登录方式
search-login-option = { $login ->
        [token] 令牌
        [password] 用户名和密码
       *[none] 无需登录
    }
search-user = 用户名
search-token = 令牌
search-password = 密码
search-works = { $count ->
        [0] SearXNG 有响应，但测试搜索没有结果，请检查它的搜索引擎。
       *[other] SearXNG 工作正常：测试搜索返回了 { $count } 条结果。
    }
search-off = 已保存，不使用 SearXNG。

providers = 搜索服务
providers-intro = 优先使用排在最前的可用服务；它太慢、失败或结果太少时，才改用下一个。用到的服务都会看到你的搜索词。
providers-own-only = 你的搜索词只会发给你自己的 SearXNG。
providers-add-public = 重新开启公共服务
providers-others = 论文和 Hacker News
service-state = { $state ->
        [ready] 已就绪
        [key] 缺少密钥
        [address] 缺少地址
        [resting] 多次失败，暂停使用
       *[off] 已关闭
    }
service-up = 上移 { $name }
service-down = 下移 { $name }
service-test = 测试 { $name }
service-works = { $count ->
        [0] { $name } 有响应，但测试搜索没有结果。
       *[other] { $name } 工作正常：测试搜索返回了 { $count } 条结果。
    }
service-key-open = 密钥
service-key = { $name } 的密钥
service-get-key = 到 { $site } 获取密钥

sites = 网站
sites-intro = 每行一个，例如 example.com，其子域名也包含在内。
sites-blocked = 屏蔽的网站
sites-blocked-help = 不会出现在结果中，也不会被打开。
sites-only = 仅限这些网站
sites-only-help = 一旦填写，其他网站都会被屏蔽。

web-intro = Footnote 如何连接网络，以及可以访问哪些主机。
web-proxy = 代理
web-proxy-option = { $proxy ->
        [none] 不使用
        [address] 指定地址
       *[system] 跟随系统
    }
web-proxy-address = 代理地址
web-proxy-help = 例如 http://127.0.0.1:7890 或 socks5://127.0.0.1:1080。
web-mirror = 下载镜像
web-github-mirror = GitHub 镜像
web-github-mirror-help = 如果 github.com 很慢或无法访问，llama.cpp 将改从这个地址下载。加速站通常写作 https://加速站/https://github.com。
web-mirror-help = 如果 huggingface.co 很慢或无法访问，可填写镜像地址，模型将改从这里下载。
web-browser = 用于读取动态网页的浏览器
web-browser-option = { $browser ->
        [off] 关闭
        [path] 指定路径
       *[found] 自动查找
    }
web-browser-help = 可以是 Chrome、Edge 或 Chromium。它以空白配置运行，不带你的登录信息。
web-browser-found = 已找到 { $browser }。它以空白配置运行，不带你的登录信息。
web-browser-missing = 没有找到。请安装 Chrome、Edge 或 Chromium，或指定它的路径。
web-browser-off = 不读取需要运行脚本的动态网页。
web-browser-path = 程序路径
web-api-hosts = API 主机
web-api-hosts-help = 每行一个，例如 api.github.com。模型可以向它们发送请求；可能改动数据的请求会先征求你的同意。
web-allow-hosts = 允许访问的内网主机
web-allow-hosts-help = 每行一个，例如 wiki.lan。本机或内网的网页，只有主机列在这里才会打开。

wolfram = Wolfram|Alpha
wolfram-intro = 提供精确的数学计算、科学数据和参考资料。模型的查询会发送给 Wolfram。
wolfram-key = AppID
wolfram-get-key = 向 Wolfram 申请 AppID
wolfram-works = Wolfram|Alpha 连接正常。

python = Python
python-intro = 让模型分析你的文件、绘制图表。代码在本机的沙箱中运行，不能联网，只能访问当前会话的文件。
python-looking = 正在检测沙箱…
python-off = 已关闭，不会运行任何代码。
python-ready = 已就绪，代码在 { $engine } 中运行。
python-absent = 尚未安装，已找到 { $engine }。
python-libraries = 可用的库：{ $libraries }。
python-no-libraries = 目前只有标准库。
python-download = 安装内容包括 Python 及数据分析和绘图库，需要下载约 { $size }。
python-remove-title = 移除 Python？
python-remove-warning = 将删除 Footnote 安装的 Python。会话中的文件和图表会保留，之后也可以重新安装。
python-engine = 沙箱
python-engine-option = { $engine ->
        [docker] Docker 或 Podman
        [bubblewrap] bubblewrap（Linux）
        [off] 关闭
       *[auto] 自动
    }
python-time = 时限（秒）
python-memory = 内存上限（MB）
python-image = 容器镜像
python-image-help = 用于 Docker 或 Podman，镜像中须有 python3。留空则由 Footnote 自行构建。

check-intro = 每句话都会与保存的来源原文比对，不用模型也能查出有误的数字和引文。但除非照录原文，句子要经过含义核对，才算“已找到”。
check-judge = 让模型核对句子的含义
check-judge-help = 回答显示后，模型会对照原文，核对每个并非照录的句子。这需要额外的请求。
check-model = 用来核对句子的模型
check-model-writer = 撰写回答的模型
check-model-help = 选用便宜的模型可以节省费用。句子及对应的原文会发送给它，包括你自己文件中的内容。
check-repair = 让模型修改回答
check-repair-help = 未在来源中找到的句子会退回给模型修改一次，初稿仍可查看。
checker-install = 安装本地核对模型（{ $size }）
checker-resume = 继续安装本地核对模型（还需 { $size }）
checker-old = 已安装的旧核对模型仅支持英文，现已停用。新模型支持中文和英文。
checker-old-remove-title = 移除旧核对模型？
checker-old-remove-warning = 将释放它占用的磁盘空间。以往的核对结果会保留。

## 表格

tables = 表格
table-named = 表格 { $name }
table-rows = { $count } 行
table-position = 第 { $first }–{ $last } 行，共 { $count } 行
table-sort = 按“{ $column }”排序
table-gap = 无数据
table-odd-cell = “{ $cell }”算作空值，不计入结果
column-kind = { $kind ->
        [integer] 整数
        [real] 数值
        [date] 日期
        [date_time] 日期和时间
       *[text] 文本
    }
save-as-format = 另存为 { $format }
reread-day-first = 改为日在前
reread-month-first = 改为月在前
reread-decimal-comma = 改用逗号作小数点
reread-decimal-point = 改用句点作小数点
reread-separator = 改用{ $sign ->
        [semicolon] 分号
        [tab] 制表符
        [bar] 竖线
       *[comma] 逗号
    }分隔
reread-done = 表格已重新读取。重新提问，回答才会采用新的读法。
meanings = 添加说明
meanings-help = 写下表格或某一列的含义。从下一个问题起，模型就会知道。
meaning-of-table = 整张表

## 图表

chart-named = { $kind ->
        [bar] 柱状图
        [stacked_bar] 堆叠柱状图
        [area] 面积图
        [scatter] 散点图
        [histogram] 直方图
        [pie] 饼图
        [heatmap] 热力图
       *[line] 折线图
    }：{ $title }
chart-show-data = 显示数据
chart-hide-data = 隐藏数据
chart-with-unit = { $label }（{ $unit }）
chart-log-axis = { $label }，对数刻度

## 数据库

fix-databases = 数据库设置
databases = PostgreSQL 数据库
databases-intro = Footnote 只读取，不写入。表结构和查询结果会发送给模型。
database-add = 添加数据库
database-edit = 编辑
database-editing = 编辑“{ $name }”
database-name = 名称
database-name-help = 可用英文字母、数字、- 和 _。模型用这个名称指代该数据库。
database-name-taken = 已有模型、服务或其他数据库使用这个名称。
database-password = 数据库密码
database-meaning = 数据内容
database-meaning-example = 2020 年以来的订单和客户，金额以分为单位
database-trust = 信任此证书
database-works = 数据库连接正常。
database-remove-question = 移除“{ $name }”？
database-remove-warning = Footnote 将不再保存它的地址和密码，数据库本身不受影响。

## 资料库

library = 资料库
fix-library = 打开资料库
library-intro = 设置如何读取和搜索你自己的文档。
library-empty-title = 向自己的文档提问
library-empty-lead = 添加存放论文、报告或笔记的文件夹。Footnote 会在后台读取，文件有变动时自动更新。
library-empty-drop = 也可以直接拖到这里
library-empty-citations = 回答会注明页码、幻灯片、工作表或章节，点一下就能看到原文。
library-empty-privacy = 文件留在原处，索引只保存在本机。使用在线模型时，它读到的段落会发送给服务商。
library-formats = 支持 PDF、Word、PowerPoint、Excel、OpenDocument、RTF、EPUB、HTML、Markdown 和纯文本。
library-drop = 松开即可加入资料库
library-add-folder = 添加文件夹
library-add-files = 添加文件
library-refresh = 检查文件变动
library-roots = 文件夹和文件
library-count = { $count } 份文档
library-count-unread = { $count } 份无法读取
library-missing = 找不到这个位置，请检查磁盘是否已连接。已索引的内容仍可搜索。
library-remove-question = 从资料库中移除“{ $name }”？
library-remove-warning = 只会从索引中删除它的内容。文件本身留在原处，以往回答的来源也会保留。
library-looking = 正在查找文件…
library-reading = 正在读取文件：{ $done } / { $total }
library-embedding = 正在准备语义搜索：{ $done } / { $total } 段。关键词搜索已经可用。
library-search = 搜索文档内容
library-hits = { $count ->
        [0] 没有找到相关段落。试试减少或更换关键词。
       *[other] 最相关的 { $count } 个段落
    }
library-documents = 文档
library-filter = 按标题、作者、年份或路径筛选
library-no-match = 没有符合条件的文档。
library-position = 第 { $first }–{ $last } 份，共 { $total } 份
library-pages = { $count } 页
library-unread = 无法读取
library-try-again = 重试
library-options = 选项
ocr = 识别扫描件和图片
ocr-help = { $state ->
        [found] Tesseract 在本机识别其中的文字，需要一些时间。
        [missing] 需要先安装文字识别。
       *[off] 已关闭，不会识别扫描件和图片中的文字。
    }
ocr-offer = 安装文字识别后，回答会与图片中的文字核对。
ocr-install = 安装文字识别（{ $size }）
ocr-ready = 文字识别已就绪，请重新提问。
picture-text = 以下文字是从图片中识别出的，可能有误。
picture-no-text = 没有从这张图片中读出文字。

effort-picker = 详细程度：{ $name }
effort = { $effort ->
        [quick] 快速
        [thorough] 详尽
       *[standard] 标准
    }
effort-help = { $effort ->
        [quick] 搜索少，回答简短
        [thorough] 搜索更多，较慢
       *[standard] 适合大多数问题
    }

scope = 查找范围
scope-web = 网络
scope-web-help = 只查网络，不使用资料库。
scope-library-help = 只查资料库，不访问任何搜索服务或网站。
scope-both = 全部
scope-both-help = 同时查资料库和网络。
scope-empty = 资料库还是空的。添加文档后就可以针对它们提问。
scope-indexing = 正在读取第一批文档，请稍候。
scope-add = 添加文档
library-notice = 资料库中的段落将发送给 { $host } 的模型。选择“网络”则不使用资料库。
library-notice-dismiss = 知道了

## 文档页面

open-original = 打开原文件
reader-view = 显示方式
reader-page = 页面
reader-text = 文本
page-image = 原文件第 { $page } 页。选择“文本”可阅读文字内容。
page-position = 第 { $page } 页，共 { $pages } 页
page-failed = 无法显示页面，已改为显示文本。{ $cause }
page-unmarked = 该段落在这一页，但无法标出位置。可在“文本”中查看。
previous-page = 上一页
next-page = 下一页
zoom-in = 放大
zoom-out = 缩小

## MCP

fix-mcp = MCP 设置
mcp-servers = MCP 服务器
mcp-intro = MCP 服务器可以为模型提供更多工具。使用工具前会先征得你的同意，结果会成为来源。
mcp-state = { $state ->
        [connecting] 正在连接…
        [failed] 无法使用
       *[off] 已关闭
    }
mcp-tool-count = { $count } 个工具
mcp-restart = 重启“{ $name }”
mcp-edit = 编辑“{ $name }”
mcp-remove-question = 移除“{ $name }”？
mcp-remove-warning = Footnote 会删除这个服务器的设置、密钥和授权。以往的回答会保留。
mcp-tools = 工具和权限
mcp-log = 错误输出
mcp-offered-as = 模型看到的名称是 { $name }
mcp-permission = { $name } 的权限
mcp-off = 关闭
mcp-off-help = 不向模型提供这个工具。
mcp-ask = 询问
mcp-ask-help = 每次使用前都询问你。
mcp-always = 始终允许
mcp-always-help = 不再询问，除非它的描述有变。
mcp-add = 添加服务器
mcp-name = 名称
mcp-name-help = 可使用英文字母、数字、- 和 _。
mcp-name-taken = 已有同名的服务器。
mcp-kind = 连接方式
mcp-kind-option = { $kind ->
        [address] 连接地址
       *[command] 运行命令
    }
mcp-command = 命令
mcp-command-help = 只填程序本身，例如 npx 或 uvx。
mcp-args = 参数
mcp-args-help = 每行一个，不用加引号。
mcp-secrets = { $kind ->
        [address] 请求头
       *[command] 环境变量
    }
mcp-secrets-help = 这些值会存入系统钥匙串，之后无法再查看。
mcp-secret-value = 值
mcp-secret-add = 添加一项
mcp-warning = 命令会以你的权限在本机运行，不受沙箱限制。请只添加你信任的服务器。
mcp-paste = 或粘贴配置
mcp-paste-help = 即服务器说明或其他助手中的“mcpServers” JSON。其中的密钥会存入系统钥匙串。
mcp-import = 添加这些服务器

approval-use = 要使用 MCP 服务器“{ $server }”的这个工具吗？下面的参数会发送给该服务器。
approval-tool = 工具
approval-description = 服务器对它的描述
approval-arguments = 参数
allow-once = 允许一次
allow-always = 始终允许
refuse = 拒绝

## 选择任务

research = 深度研究
draft-switch = 核对草稿
ask-research = 想研究什么？开始前会先给你看计划。
ask-draft = 粘贴文本，或拖入一个文件（md、txt、docx）
ask-draft-attached = 发送即可核对附上的文件
drop-draft = 一份要核对的草稿：Markdown、纯文本或 Word。
draft-files = { $count ->
        [1] 将核对这个文件，下面的文字只用作标题。
       *[other] 一次只能核对一份草稿，请只保留一个文件。
    }
welcome-research = 开始研究
welcome-research-text = 按你确认的计划查阅多方来源，写成带引用的报告。
welcome-draft = 粘贴草稿
welcome-draft-text = 为你的文稿或其他助手的回答逐句查找出处。

## 核对草稿

draft-title = 草稿核对
approval-search = 要搜索以下内容来核对草稿吗？这些搜索词取自草稿，会发送给搜索服务。
approval-queries = 搜索词
allow-search = 搜索
deny-search = 跳过搜索
draft-count = { $standing ->
        [supported] 句已找到
        [words_match] 句用词一致，含义未核对
        [pending] 句正在核对
        [partial] 句部分找到
        [unsupported] 句未找到
        [conflict] 句与来源说法不同
       *[unchecked] 句未核对
    }
draft-count-unopened = 句的链接无法打开
draft-claims = 逐句查看对应的原文
draft-uncited = 没有找到相关来源
draft-unopened = 其中的链接无法打开
draft-unopened-link = { $claim } 无法打开
draft-compared = Footnote 已将这句话与 { $now } 比对。

## 深度研究

plan = 研究计划
plan-help = 每个子问题会分别调查，预算用完即停止搜索。
plan-question = 子问题 { $number }
plan-add = 添加子问题
plan-remove = 移除子问题 { $number }
plan-budget = 预算
plan-minutes = 分钟数
plan-tokens = 词元数
plan-start = 开始
plan-needs-question = 请至少填写一个子问题。
plan-needs-budget = 分钟数和词元数须为大于 0 的整数。
branch-status = { $status ->
        [running] 进行中…
        [done] 已完成
        [dropped] 已跳过
        [failed] 失败
        [unfinished] 未完成
       *[waiting] 等待中
    }
branch-findings = { $count ->
        [0] 暂无发现
       *[other] { $count } 条发现
    }
branch-gap = 补充缺漏
branch-drop = 跳过
branch-drop-named = 跳过“{ $question }”
budget-time = 已用 { $used }，预算 { $minutes } 分钟
budget-tokens = 已用 { $used } 个词元，预算 { $tokens }
instruction = 补充一条要求
instruction-send = 添加
instructions = 你补充的要求
write-now = 现在就写
research-written = 已写完 { $done } 节，共 { $total } 节
research-recap = { $total } 个子问题，已完成 { $done } 个
research-ended = { $status ->
        [stopped] 已停止，报告未完成。
       *[interrupted] 报告还没完成，Footnote 就被关闭了。
    }
resume = 继续研究
resume-help = 已完成的部分不会重做。

## 报告

report = 报告
report-read = 在阅读视图中打开
report-close = 返回对话
report-saved = 已保存为 { $path }
outline = 目录
findings = 主要发现
findings-count = { $count } 条主要发现
findings-disputed = 其中 { $count } 条存在分歧
findings-caveat = 这里只统计有多少来源这样说，不代表来源本身无误。
finding-independent = { $count ->
        [0] 没有来源
        [1] 仅 1 个来源
       *[other] { $count } 个独立来源
    }
finding-copies = { $count } 篇转载或同站页面，只计一次
finding-conflict = 来源说法不一
finding-for = 支持的说法
finding-against = 不同的说法

## 修改与发送

revise = 修改
revise-section = 修改这一节
revise-title = { $part ->
    [whole] 修改全文
    [sentences] 修改这段文字
   *[other] 修改这一节
}
revise-way = 修改方式
revise-by-model = 让模型修改
revise-by-hand = 手动编辑
revise-instruction = 要改什么？
revise-examples = 例如：再短一些、补充 2025 年、改成表格
revise-text = 文字
revise-model-help = 其余内容一字不动。你随时可以恢复到较早的版本。
revise-hand-help = 文字为 Markdown，[1] 这样的编号表示引用该来源。改动的部分会重新核对。
revise-save = 保存为新版本
revising = 正在修改
revision-not-made = 未修改
version-first = 初版
version-restore = 恢复到这个版本
compare = 比较
compare-title = 比较两个版本
compare-from = 从
compare-to = 到
compare-same = 这两个版本的文字相同。
sentence-action = { $type ->
    [find_source] 查找来源
    [correct] 更正
   *[remove] 删除这句
}
instruction-late = 这条要求在报告写完之后才收到：“{ $text }”
instruction-apply = 现在应用
plan-length = 篇幅
plan-length-name = { $length ->
    [short] 简短
    [long] 详尽
   *[standard] 适中
}
plan-audience = 写给谁看？（可不填）
export-clean = 用于发送的清稿…
export-clean-title = 导出清稿
export-with-evidence = 带标记和原文
export-preview = 预览
citation-style = 引用格式
citation-style-file = 其他格式（CSL 文件）…
working-tables = { $count } 张计算用表

## 项目和文献记录

projects = 项目
project-new = 新建项目
project-edit = 名称和指令
project-export = 连同文档一起导出…
project-name = 名称
project-instructions = 适用于本项目所有问题的指令（可不填）
project-instructions-example = 例如：我在综述儿童临床试验，请总是给出样本量。
project-delete-question = 删除“{ $name }”？
project-delete-warning = 你自己的文件不会被删除。项目的指令、文献记录和保存的网页会被删除。
project-delete-sessions = 同时删除它的会话。否则会话仍留在列表中。
project-none = 不属于项目
project-ask = 在本项目中提问
project-asked-in = 这里的问题会使用本项目的文档和指令
project-drop = 添加到“{ $name }”
project-tick = 提问时使用“{ $title }”
project-empty-title = 添加本项目的文档
project-empty-lead = 本项目中的问题只搜索这些文档，不搜索资料库的其余部分。
session-move = 移到项目
source-save = 保存到…
source-save-to = 保存到{ $name }
source-saved = 已保存到{ $name }。
source-saved-without-pdf = 已保存到{ $name }，但没有 PDF。{ $cause }
library-records = 来自 Zotero、EndNote、PubMed 或知网的文献列表，会连同记录和文件一起导入。
library-order = 排序方式
library-order-by = { $order ->
        [author] 作者
        [year] 年份
       *[title] 标题
    }
record-edit = 编辑文献信息
record-fill = 根据 DOI 填写
record-filled = 已根据 OpenAlex 填写。请核对后保存。
record-authors = 作者（每行一位，姓在前）
record-field = { $name ->
        [doi] DOI
        [kind] 类型
        [date] 日期
        [container] 期刊、图书或网站
        [volume] 卷
        [issue] 期
        [pages] 页码
        [publisher] 出版者
        [url] 网址
       *[title] 标题
    }
record-kind = { $kind ->
        [article] 期刊论文
        [preprint] 预印本
        [conference_paper] 会议论文
        [book] 图书
        [chapter] 图书章节
        [thesis] 学位论文
        [report] 报告
        [news] 新闻
        [web_page] 网页
        [dataset] 数据集
       *[other] 其他
    }

## 对比表

grid = 对比表
grid-new = 逐份询问文档
grid-edit = 编辑问题
grid-lead = 每个问题是一列，每份文档是一行。每个回答都附有原文。
grid-example = 例如：样本量是多少？
grid-question = 问题 { $number }
grid-kind-of = 问题 { $number } 的回答类型
grid-remove = 删除问题 { $number }
grid-kind = { $kind ->
        [number] 数字
        [date] 日期
        [yes_no] 是或否
        [choice] 选项
       *[text] 文字
    }
grid-options = 各个选项，用逗号分开
grid-add = 添加问题
grid-start = 开始填表
grid-resume = 继续填表
grid-filter = 筛选行
grid-yes-no =
    { $answer ->
        [yes] 是
       *[no] 否
    }
grid-confirm = 确认
grid-correct = 保存
grid-chart = 显示或隐藏“{ $question }”的图表
grid-chart-title = { $question }（{ $total } 项中的 { $shown } 项）
grid-no-unit = 无单位
grid-show-in = 在 { $title } 中查看
