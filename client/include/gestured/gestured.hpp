#pragma once

// libgestured for C++. The controls, SDL and replay have headers of their own.

#include <gestured/input.hpp>
#include <gestured/shapes.hpp>
#include <gestured/sweep.hpp>
