"""Any graph, any method."""

from beliefscope_ui.hosts.app.playground import play

play.show()
