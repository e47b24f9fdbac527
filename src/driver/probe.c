#include "driver/probe.h"
