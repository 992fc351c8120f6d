/* Three idioms that work with default flags. The exit status is the number that do not. */
#include <stdint.h>

/* Kahan's summation keeps the digits that each addition rounds off. */
__attribute__((noinline)) double add_tenths(int count) {
    double sum = 0, lost = 0;
    while (count--) {
        double term = 0.1 - lost, next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    return sum;
}

/* Writes one object through two types. */
__attribute__((noinline)) int32_t clear_as_float(int32_t *bits, float *number) {
    *bits = 1;
    *number = 0;
    return *bits;
}

int main(void) {
    volatile int million = 1000000;
    volatile char end_of_file = (char)-1;
    int32_t word;
    return (add_tenths(million) != 100000) + (clear_as_float(&word, (float *)&word) != 0)
        + (end_of_file != -1);
}
