from chevet.games.importing import Draft, Importer


def read_actor(game, actor):
    return Draft(actor["name"].text(), {"grit": str(actor.own_data()["nerve"].number())})


IMPORTER = Importer(headings={"grit": ("Guts",)}, read_actor=read_actor)
