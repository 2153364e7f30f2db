"""The prognosis: the rules of play, run over every outcome of their dice."""
