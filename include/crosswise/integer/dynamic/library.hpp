#pragma once
#define CROSSWISE_IN_LIBRARY(...)
