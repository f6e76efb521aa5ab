#pragma once

// All of libgestured for C++.

#include <gestured/input.hpp>
#include <gestured/sweep.hpp>
