import chevet


def test_a_chance_is_the_same_number_under_every_python():
    with chevet.Campaign.create("brigandyne") as campaign:
        campaign.do("add A pv=9 END=40 rolls=manual")
        campaign.do("test A END")
        assert campaign.state()["question"]["chance"] == 0.4
