"""Sen and Getoor's study."""

from beliefscope_ui.hosts.app.study import page

page.show()
