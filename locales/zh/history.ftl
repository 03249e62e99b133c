### 窗口中关于会话、历史记录和提问框的文字。

## 会话

sessions = 会话
new-session = 新建会话
filter-sessions = 按标题筛选
no-sessions = 你的会话会列在这里。
no-matching-sessions = 没有匹配的标题。
older-sessions = 显示更早的会话
group-today = 今天
group-yesterday = 昨天
group-week = 过去 7 天
session-running = 进行中
delete-session = 删除“{ $title }”
delete-session-title = 删除这个会话？
delete-session-warning = “{ $title }”及其回答和保存的来源都将被删除，且无法撤销。
export = 导出
export-answer = 导出这个回答
export-as = { $format ->
        [html] 网页
        [docx] Word
        [pdf] PDF（打印）
        [bib] BibTeX（仅来源）
        [ris] RIS（仅来源）
        [json] JSON（含每个步骤）
       *[md] Markdown
    }
exported = 已导出到 { $path }
backup = 备份与导入
backup-all = 备份全部会话
backup-import = 导入…
imported = 已导入 { $count } 个会话

## 提问框

question = 问题
ask-first = 提一个问题
ask-follow-up = 继续追问
send = 发送
sending = 正在发送
stop = 停止
attach = 添加附件
attachments = 附件
detach = 移除 { $name }
no-model = 仅引用原文
no-model-detail = 不用模型
picker = 模型：{ $name }
picker-add = 添加模型…
drop-title = 松开即可添加附件
drop-formats = PDF 和文本会作为来源读取，CSV、JSON、电子表格和 SQLite 文件会读成表格，其他文件随会话保存。
