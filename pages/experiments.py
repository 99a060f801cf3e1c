"""Sen and Getoor's study."""

from beliefscope_ui.study import page

page.show()
