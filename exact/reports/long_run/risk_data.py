"""The figures of `exact risk` as JSON, and as rows."""

from exact.basics.approximate import Number
from exact.basics.numbers import exact_text
from exact.long_run.one_coup import OneCoup
from exact.long_run.risk import Risk
from exact.reports.cells import USUAL_PLACES, Rounding
from exact.reports.long_run.numbers import bound_text, json_decimal
from exact.reports.long_run.systems import judgement_data, staking_data
from exact.reports.long_run.won import won_data
from exact.reports.parts.settings import setting_data
from exact.reports.view import Data, Dicts

_CHANCES = ("ahead", "level", "behind", "ruin", "stop_loss", "goal")
_AMOUNTS = ("mean", "mean_coups", "mean_wagered", "mean_with_rebate", "edge_with_rebate")


def main_figures(risk: Risk) -> dict[str, Number | None]:
    return {key: getattr(risk, key) for key in (*_CHANCES, *_AMOUNTS)}


def _coup_data(coup: OneCoup, rounding: Rounding) -> Data:
    correlations = [
        {
            "bets": list(pair),
            "covariance": coup.covariances[pair],
            "correlation": rounding.root(square, USUAL_PLACES).text or None,
        }
        for pair, square in coup.signed_squares().items()
    ]
    return {
        "ev": coup.ev,
        "variance": coup.variance,
        "outlay": coup.outlay,
        "distribution": [{"net": net, "probability": it} for net, it in coup.distribution.items()],
        "correlations": correlations,
    }


def _wagers_data(risk: Risk, rounding: Rounding) -> Data:
    stints = [
        {
            "wagers": {wager.bet.name: wager.stake for wager in stint.wagers},
            "hands": stint.hands,
            "coup": _coup_data(coup, rounding),
        }
        for stint, coup in zip(risk.stints, risk.coups, strict=True)
    ]
    if len(stints) == 1:
        return stints[0]
    return {"wagers": None, "hands": risk.hands, "coup": None, "played": stints}


def risk_data(risk: Risk, rounding: Rounding, detail: bool | None = None) -> Data:
    def text(number: Number | None) -> str | None:
        return json_decimal(number, rounding)

    def ends(band: tuple[Number, Number] | None) -> dict[str, str | None] | None:
        return None if band is None else {"low": text(band[0]), "high": text(band[1])}

    endings = {
        way: {key: text(number) for key, number in vars(ending).items()}
        for way, ending in risk.endings.items()
    }
    return setting_data(risk.game, risk.shoe) | {
        **_wagers_data(risk, rounding),
        **vars(risk.wagers[0].limits),
        **staking_data(risk),
        **judgement_data(risk.judgement),
        **({"won": won_data(risk.won, rounding)} if risk.won else {}),
        "bankroll": risk.bankroll,
        "goal_amount": risk.goal_amount,
        "stop_loss_amount": risk.stop_loss_amount,
        "loss_rebate": risk.loss_rebate,
        "confidence": risk.confidence,
        **{key: text(number) for key, number in main_figures(risk).items()},
        "endings": endings,
        "quantiles": {exact_text(chance): text(it) for chance, it in risk.quantiles.items()},
        "band": ends(risk.band),
        "return_band": ends(risk.return_band),
        "error_bound": bound_text(risk.error_bound),
    }


def risk_rows(risk: Risk) -> Dicts:
    low, high = risk.band or (None, None)
    row: Data = {"hands": risk.hands, **main_figures(risk), "band_low": low, "band_high": high}
    row |= {f"quantile_{exact_text(chance)}": it for chance, it in risk.quantiles.items()}
    row |= {f"mean_bankroll_{way}": it.mean_bankroll for way, it in risk.endings.items()}
    if won := risk.won:
        row |= {"won": won.amount, "won_z": won.z, "won_chance": won.chance}
    yield row
