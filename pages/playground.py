"""Any graph, any method."""

from beliefscope_ui.playground import play

play.show()
