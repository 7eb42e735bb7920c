/* Which programs the CPUID mask can reach. */
#ifndef TPI_SIDE_MASK_REACH_H
#define TPI_SIDE_MASK_REACH_H

#define TPI_MASK_MODULE "cpuid-mask.so"

/* Names a file to which the module appends entries, each of two texts that end in a zero byte. A
 * process that loads the module adds two empty texts. One that executes a program which the mask
 * will not reach adds that program's path, and the reason. */
#define TPI_MASK_LOG_VARIABLE "TP_CPUID_LOG_"

/* Why the module would not be loaded if this process executed the file, as a clause such as "it is
 * statically linked"; or null. A script is judged by its interpreter. It makes only system calls,
 * and so is safe after vfork. */
const char *tpi_why_file_escapes_mask(const char *path);

#endif
