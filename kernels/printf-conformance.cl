/* The host appends CASES(CASE(...) ...), made from its list of formats. Each case prints one numbered line.
 */
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define CASE(number, format, argument) printf("\ncase " #number " [" format "]\n", argument);
#define CASE_WITHOUT_ARGUMENT(number, format) printf("\ncase " #number " [" format "]\n");

#define CASES(cases)                                                                                                   \
    KERNEL print_cases(uint unused)                                                                                    \
    {                                                                                                                  \
        cases                                                                                                          \
    }
