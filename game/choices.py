"""Names and limits that the command line shares with the rest, free of heavy imports."""

from typing import Literal, get_args

Stepping = Literal["auto", "plain", "averaged", "adams-bashforth"]
CameraName = Literal["chase", "cockpit", "orbit", "flyby", "tower", "ground"]
QualityName = Literal["low", "medium", "high"]
AssistLevel = Literal["beginner", "some", "none"]
UnitsName = Literal["aviation", "metric"]
HeadAxis = Literal["x", "y", "z", "yaw", "pitch", "roll"]  # as opentrack names and orders them
SkyName = Literal[
    "usual", "soaring", "streets", "wave", "clear", "cloudy", "hazy", "overcast", "rain", "fog"
]

ASSIST_LEVELS: tuple[AssistLevel, ...] = get_args(AssistLevel)
STEPPINGS: tuple[Stepping, ...] = get_args(Stepping)
CAMERAS: tuple[CameraName, ...] = get_args(CameraName)
QUALITIES: tuple[QualityName, ...] = get_args(QualityName)
HEAD_AXES: tuple[HeadAxis, ...] = get_args(HeadAxis)
SKY_NAMES: tuple[SkyName, ...] = get_args(SkyName)

DEFAULT_RATE_HZ = 120.0
LOWEST_RATE_HZ = 1.0
HIGHEST_RATE_HZ = 20_000.0
RATE_LADDER_HZ = (5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 240.0)
FIELD_OF_VIEW_DEG = 52.0
HEAD_PORTS = 1024, 65_535
LONGEST_FLIGHT_S = 86_400.0
MOST_JOBS = 1000
PLACE_SIZES_KM = 2.0, 200.0
MASSES_KG = 1e-4, 1e8
CHECK_AIRSPEEDS_M_S, CHECK_ALTITUDES_M, CHECK_ALPHAS_DEG = (0.1, 1000), (-1000, 40_000), (-180, 180)
