// As in game/aircraft/mesh/builder.py.
const int PAINT = 0, GLASS = 1, MATTE = 2, BLADE = 3, DISC = 4, CABIN = 5;
flat in vec4 look;
