#pragma once

// All of libgestured for C++.

#include <gestured/controls.hpp>
#include <gestured/input.hpp>
#include <gestured/shapes.hpp>
#include <gestured/sweep.hpp>
