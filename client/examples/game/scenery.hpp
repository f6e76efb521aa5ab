#pragma once

#include "canvas.hpp"
#include "game.hpp"

void draw(const Canvas& canvas, const Game& game, const gestured::Input& input, gestured::Time now,
          double fps);
