// What libsndfile's `configure` would find in a page. Whatever is not named is absent.
#define PACKAGE_NAME "libsndfile"
#define PACKAGE_VERSION "for workbench.html"
#define COMPILER_IS_GCC 1
#define CPU_IS_BIG_ENDIAN 0
#define CPU_IS_LITTLE_ENDIAN 1
#define CPU_CLIPS_NEGATIVE 0
#define CPU_CLIPS_POSITIVE 0
#define HAVE_DECL_S_IRGRP 1
#define HAVE_LRINT 1
#define HAVE_LRINTF 1
#define HAVE_SSIZE_T 1
#define HAVE_STDINT_H 1
#define HAVE_INTTYPES_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1
#define HAVE_EXTERNAL_XIPH_LIBS 0
#define HAVE_MPEG 0
#define OS_IS_WIN32 0
#define SIZEOF_WCHAR_T 4
#define SIZEOF_INT64_T 8
#define SIZEOF_SF_COUNT_T 8

// See tools/os/web/workbench/descriptor.c.
#define open descriptor_open

// Cartty has functions of these names.
#define adpcm_decode sndfile_adpcm_decode
#define adpcm_encode sndfile_adpcm_encode
#define wav_open sndfile_wav_open
