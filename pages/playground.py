"""Any graph, any method."""

from beliefscope_ui.hosts.app import playground

playground.play()
