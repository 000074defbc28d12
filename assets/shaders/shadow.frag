#include "materials.glsl"

void main() {
    if (blurred && int(look.a) == BLADE) discard;
}
