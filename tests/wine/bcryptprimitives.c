// Rust's standard library calls ProcessPrng, which Wine 8 lacks. This gives it from the older RtlGenRandom.

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
  return RtlGenRandom(bytes, (ULONG)length);
}
