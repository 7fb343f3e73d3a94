import pickle

from prophecies.core.languages import speaking
from prophecies.core.messages import Message, all_of, any_of
from prophecies.drawing.html import h, marked_up


def test_a_message_keeps_its_values_and_they_stay_text():
    message = Message("{name} leads trick {trick}.", name="<b>{trick}", trick=3)
    assert message.values == {"name": "<b>{trick}", "trick": 3}
    assert h("p", message) == "<p>&lt;b&gt;{trick} leads trick 3.</p>"
    assert {pickle.loads(pickle.dumps(message))} == {message}


def test_a_count_chooses_the_whole_sentence():
    said = [Message.counted("One is left.", "{count} are left.", count=n) for n in (0, 1, 2)]
    assert list(map(str, said)) == ["0 are left.", "One is left.", "2 are left."]


def test_a_spanish_list_changes_its_last_link_before_the_same_sound():
    with speaking("es"):
        links = [str(all_of(["Sur", last])).split()[1] for last in ("Isla", "Hilo", "Hielo", "Eco")]
        assert links == ["e", "e", "y", "y"]
        links = [str(any_of([2, last])).split()[1] for last in (8, 11, "Oeste", 1, 10)]
        assert links == ["u", "u", "u", "o", "o"]
        assert marked_up(all_of(["Sur", h("bdi", "Isla")])) == "Sur e <bdi>Isla</bdi>"
