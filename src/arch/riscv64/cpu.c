/* Reads the features of a riscv64 CPU, as Linux reports them. */
#include "arch/cpu.h"

#include <sys/auxv.h>
#include <unistd.h>

/* Headers before Linux 6.4 lack these. */
enum {
    HWPROBE_SYSTEM_CALL = 258,
    KEY_OF_EXTENSIONS = 4,
    EXTENSION_V = 1 << 2,
};

/* The auxiliary vector decides on V: it alone says whether this process may use the registers, and
 * qemu 7.2 has nothing else. Only riscv_hwprobe knows the extensions with longer names. */
tpi_cpu tpi_read_cpu(void)
{
    struct {
        int64_t key;
        uint64_t value;
    } pair = {KEY_OF_EXTENSIONS, 0};
    if (syscall(HWPROBE_SYSTEM_CALL, &pair, 1L, 0L, NULL, 0L) != 0)
        pair.value = 0;
    const bool has_v = getauxval(AT_HWCAP) >> ('V' - 'A') & 1;
    const uint32_t others = (uint32_t)pair.value & ~(uint32_t)EXTENSION_V;
    return (tpi_cpu){{[TPI_RISCV_EXTENSIONS] = others | (has_v ? EXTENSION_V : 0)}};
}
