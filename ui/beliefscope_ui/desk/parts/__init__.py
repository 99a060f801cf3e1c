"""What a desk can do, one file for each thing. Their controls are shown in the order of these tuples."""

from beliefscope_ui.desk.parts import (
    case,
    choosing,
    editing,
    features,
    linking,
    questions,
    results,
    saving,
    settings,
    showing,
    uploading,
)

CASE = (showing.PART, settings.PART, case.PART, questions.PART, saving.PART)
"""For a lesson: the case's own controls, and Save."""

PLAYGROUND = (
    showing.PART,
    choosing.PART,
    settings.PART,
    editing.PART,
    results.PART,
    features.PART,
    questions.PART,
    uploading.PART,
    linking.PART,
    saving.PART,
)
