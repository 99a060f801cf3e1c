from beliefscope_ui.study import page

page.show()
