#pragma once

// All of libgestured for C++.

#include <gestured/input.hpp>
#include <gestured/shapes.hpp>
#include <gestured/sweep.hpp>
