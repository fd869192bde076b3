#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "protocol.hpp"
