"""Problems to work by hand."""

from beliefscope_ui.practice import page

page.show()
