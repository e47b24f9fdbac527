/* How fast the processor's clock runs right now. Heat, a power limit or a host's other guests lower it, and
 * every round of a CPU device then slows alike. A virtual machine can read it nowhere. */
#pragma once

/* The seconds that one multiplication takes when each waits for the last. Runs store it, so the loop must
 * stay as it is. */
double clg_pace_measure(void);
