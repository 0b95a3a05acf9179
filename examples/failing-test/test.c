/* A test that passes with plain gcc, and leans on two things that some flags take away. */
#include <stdio.h>

__attribute__((noipa)) static int is_missing(double reading) { return reading != reading; }

__attribute__((noipa)) static int cleared(int* word, float* number) {
  *word = 1;
  *number = 0;
  return *word == 0;
}

int main(void) {
  volatile double zero = 0;
  int word;
  const char* fault = NULL;
  if (!is_missing(zero / zero)) fault = "a missing reading went unnoticed";
  if (!cleared(&word, (float*)&word)) fault = "the word was not cleared";
  if (fault) fprintf(stderr, "FAIL: %s\n", fault);
  return fault != NULL;
}
