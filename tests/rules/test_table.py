"""A table whose rows come in several lots."""

from aocrun.display.table import Column, Table
from aocrun.display.terminal import console


def test_room_for_later_rows_neither_cuts_a_name_nor_widens_the_table(capsys):
    width = console().width
    name = "n" * (width - 20)
    table = Table([Column("Name", least=5), Column("Answer", usual=30), Column("Time")])
    table.add([[name, "1", "2 ms"]], more=True)
    table.add([[name + "ger", "1", "3 ms"]], more=True)
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == ["Name", name, name + "ger"]
    assert max(map(len, lines)) <= width
