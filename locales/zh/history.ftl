### 窗口中关于会话、历史记录和提问框的文字。

## 会话

sessions = 会话
new-session = 新建会话
no-sessions = 你的会话会列在这里，其中的问题、回答和来源都可以搜索。
sidebar-hide = 隐藏会话列表
sidebar-show = 显示会话列表
older-sessions = 显示更早的会话
group-pinned = 已置顶
group-today = 今天
group-yesterday = 昨天
group-week = 过去 7 天
session-state = { $state ->
        [waiting] 等你确认
        [answered] 有新回答
        [unanswered] 未能完成回答
       *[running] 进行中
    }
session-menu = “{ $title }”的更多操作
session-rename = 重命名
session-title = 会话标题
session-pin = 置顶
session-unpin = 取消置顶
session-deleted = 已删除“{ $title }”
session-undo-delete = 撤销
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
imported = { $count ->
        [0] 文件中的会话都已存在
       *[other] 已导入 { $count } 个会话
    }

## 搜索历史记录

history-search = 搜索历史记录
history-clear = 清除搜索
history-results = 搜索结果
history-found = 找到 { $count } 个会话
history-in-turn = { $part ->
        [question] 问题
       *[answer] 回答
    }
history-in-source = 来源：{ $title }
history-nothing = 没有找到“{ $query }”
history-nothing-help = 搜索范围是标题、问题、回答和来源，且须包含所有关键词。试试更少或更短的关键词。
history-more = 只显示了 { $count } 个会话。再加一个关键词可以缩小范围。

## 查找

find-label = 在对话中查找
find-count = 第 { $number } 处，共 { $count } 处
find-nothing = 没有找到
find-close = 关闭查找

## 问答的版本

ask-again = 重新回答（保留这个回答）
question-edit = 编辑问题
question-edit-help = 原来的问答及其后续对话都会保留。
version-position = 第 { $number } 个版本，共 { $count } 个
version-previous = 上一个版本
version-next = 下一个版本

## 键盘快捷键

keys-anywhere = 通用
keys-question = 在提问框中
keys-new-line = 换行
keys-list = 在会话列表中
keys-move = 上一个或下一个
keys-menu = 打开菜单
keys-undo = 撤销删除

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
