"""Problems to work by hand."""

from beliefscope_ui.hosts.app.practice import page

page.show()
