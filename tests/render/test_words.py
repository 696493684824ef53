from bot.render.words import as_text


def test_typed_text_cannot_format_or_start_a_list():
    assert as_text("- a_b\n# c") == r"\- a\_b \# c"
