"""Tests of prices. Two of them leave `decimal`'s context changed, and the last one suffers."""

import decimal
import random
from decimal import Decimal
from fractions import Fraction

import pytest

CENT = Decimal("0.01")


@pytest.mark.parametrize("cents", range(0, 120, 10))
def test_parse(cents: int) -> None:
    assert Decimal(f"{cents // 100}.{cents % 100:02}") == cents * CENT


def test_discount_favours_the_customer() -> None:
    decimal.getcontext().rounding = decimal.ROUND_DOWN
    assert (Decimal("1.99") / 2).quantize(CENT) == Decimal("0.99")


@pytest.mark.parametrize("count", range(1, 14))
def test_total(count: int) -> None:
    assert sum([Decimal("0.10")] * count) == Decimal(count) / 10


def test_rate_has_four_digits() -> None:
    decimal.getcontext().prec = 4
    assert str(Decimal(1) / 3) == "0.3333"


@pytest.mark.parametrize("percent", range(13))
def test_tax(percent: int) -> None:
    assert Decimal(200) * percent / 100 == 2 * percent


def test_share_is_within_half_a_cent() -> None:
    bill = random.randrange(70, 700)
    assert abs(Fraction(Decimal(bill) / 7) - Fraction(bill, 7)) <= Fraction(1, 200)
