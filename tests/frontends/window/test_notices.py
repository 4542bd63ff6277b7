from fortyfold_kivy.play.notices import Notices


def test_a_cue_that_a_listener_gives_reaches_the_others_after_the_one_that_caused_it():
    notices, heard = Notices(), []
    notices.listeners += [lambda cue: cue == "deal" and notices.announce("notice"), heard.append]
    notices.announce("deal")
    notices.announce("move")
    assert heard == ["deal", "notice", "move"]
