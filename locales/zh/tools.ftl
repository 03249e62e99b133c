# 时间线上各工具调用的标题。$subject 是调用的主要参数。

tool-search_hn = 在 Hacker News 搜索“{ $subject }”
tool-search_papers = 搜索论文“{ $subject }”
tool-fetch_rss = 阅读订阅源 { $subject }
tool-search_web = 搜索“{ $subject }”
tool-fetch_url = 阅读 { $subject }
tool-search_library = 在资料库中搜索“{ $subject }”
tool-list_library = 列出资料库
tool-read_document = 阅读文档 { $subject }
tool-fill_grid = 逐份询问文档
tool-check_draft = 列出用于核对草稿的搜索
tool-browse = 浏览 { $subject }
tool-http_request = 调用 { $subject }
tool-calculate = 计算 { $subject }
tool-wolfram_short = 向 Wolfram|Alpha 查询“{ $subject }”
tool-wolfram_full = 向 Wolfram|Alpha 详细查询“{ $subject }”
tool-run_python = 运行 Python
tool-run_sql = 查询表格
tool-make_chart = 绘制 { $subject } 的图表
tool-get_weather = 获取 { $subject } 的天气
tool-list_files = 列出会话文件
tool-read_file = 读取 { $subject }
tool-look_at = 查看 { $subject }
tool-write_file = 写入 { $subject }
tool-get_current_time = 查看时间
tool-of-server = 使用 { $server } 的 { $tool }
tool-other = 运行 { $tool }
