/* The host appends CASES(CASE(...) ...), made from its list of formats. Each case prints one numbered line.
 */

/* In a call of its own, since a driver may lose the text around a conversion. */
#define LABEL(number) printf("\ncase " #number " ");
#define CASE(number, format, argument) LABEL(number) printf("[" format "]\n", argument);
#define CASE_WITHOUT_ARGUMENT(number, format) LABEL(number) printf("[" format "]\n");

#define CASES(cases)                                                                                                   \
    KERNEL print_cases(uint unused)                                                                                    \
    {                                                                                                                  \
        cases                                                                                                          \
    }
