import pickle

from prophecies.core.messages import Message
from prophecies.drawing.html import h


def test_a_message_keeps_its_values_and_they_stay_text():
    message = Message("{name} leads trick {trick}.", name="<b>{trick}", trick=3)
    assert message.values == {"name": "<b>{trick}", "trick": 3}
    assert h("p", message) == "<p>&lt;b&gt;{trick} leads trick 3.</p>"
    assert {pickle.loads(pickle.dumps(message))} == {message}


def test_a_count_chooses_the_whole_sentence():
    said = [Message.counted("One is left.", "{count} are left.", count=n) for n in (0, 1, 2)]
    assert list(map(str, said)) == ["0 are left.", "One is left.", "2 are left."]
