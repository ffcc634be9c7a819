/**
 * Third-party code inside Pyodide's JavaScript and WebAssembly. Its npm package has no licence files,
 * so these facts come from each project. Review them when upgrading Pyodide.
 */

export interface RuntimeComponent {
  name: string;
  /** An SPDX identifier, optionally followed by `WITH` and an exception. */
  license: string;
  /** Omitted if the SPDX text already names the holder. */
  copyright?: string;
  source: string;
  /** The name in CPython's linker flags. The build fails for a linked library with no entry. */
  linkerName?: string;
}

export const RUNTIME_COMPONENTS: RuntimeComponent[] = [
  {
    name: "Emscripten",
    license: "MIT",
    copyright: "Copyright (c) 2010-2014 Emscripten authors",
    source: "https://github.com/emscripten-core/emscripten",
  },
  {
    name: "musl",
    license: "MIT",
    copyright: "Copyright (c) 2005-2020 Rich Felker, et al.",
    source: "https://musl.libc.org/",
    linkerName: "m",
  },
  {
    name: "LLVM libc++, libc++abi, libunwind and compiler-rt",
    license: "Apache-2.0 WITH LLVM-exception",
    copyright: "Copyright (c) the LLVM Project contributors",
    source: "https://github.com/llvm/llvm-project",
  },
  {
    name: "MiniLZ4",
    license: "MIT",
    copyright: "Copyright (c) 2012 Pierre Curto",
    source: "https://github.com/pierrec/node-lz4",
  },
  {
    name: "stackframe and error-stack-parser",
    license: "MIT",
    copyright: "Copyright (c) 2017 Eric Wendelin and other contributors",
    source: "https://github.com/stacktracejs",
  },
  {
    name: "hiwire",
    license: "MPL-2.0",
    copyright: "Copyright (c) the hiwire contributors",
    source: "https://github.com/hoodmane/hiwire",
  },
  {
    name: "libffi",
    license: "MIT",
    copyright: "Copyright (c) 1996-2024 Anthony Green, Red Hat, Inc and others",
    source: "https://github.com/libffi/libffi",
  },
  {
    name: "zlib",
    license: "Zlib",
    copyright: "Copyright (c) 1995-2024 Jean-loup Gailly and Mark Adler",
    source: "https://zlib.net/",
  },
  {
    name: "bzip2",
    license: "bzip2-1.0.6",
    source: "https://sourceware.org/bzip2/",
    linkerName: "bz2",
  },
  {
    name: "XZ Utils (liblzma)",
    license: "0BSD",
    copyright: "Copyright (c) The XZ Utils authors and contributors",
    source: "https://tukaani.org/xz/",
    linkerName: "lzma",
  },
  {
    name: "Zstandard",
    license: "BSD-3-Clause",
    copyright: "Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.",
    source: "https://github.com/facebook/zstd",
    linkerName: "zstd",
  },
  {
    name: "SQLite",
    license: "blessing",
    source: "https://sqlite.org/",
    linkerName: "sqlite3",
  },
  {
    name: "Expat",
    license: "MIT",
    copyright:
      "Copyright (c) 1998-2000 Thai Open Source Software Center Ltd and Clark Cooper\nCopyright (c) 2001-2025 Expat maintainers",
    source: "https://github.com/libexpat/libexpat",
    linkerName: "expat",
  },
  {
    name: "mpdecimal",
    license: "BSD-2-Clause",
    copyright: "Copyright (c) 2008-2020 Stefan Krah. All rights reserved.",
    source: "https://www.bytereef.org/mpdecimal/",
    linkerName: "mpdec",
  },
  {
    name: "HACL*",
    license: "MIT",
    copyright:
      "Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation\nCopyright (c) 2022-2023 HACL* Contributors",
    source: "https://github.com/hacl-star/hacl-star",
  },
  {
    name: "mimalloc",
    license: "MIT",
    copyright: "Copyright (c) 2018-2021 Microsoft Corporation, Daan Leijen",
    source: "https://github.com/microsoft/mimalloc",
  },
  {
    name: "Mersenne Twister",
    license: "BSD-3-Clause",
    copyright:
      "Copyright (c) 1997-2002 Makoto Matsumoto and Takuji Nishimura. All rights reserved.",
    source: "https://github.com/python/cpython/blob/main/Modules/_randommodule.c",
  },
  {
    name: "SipHash",
    license: "MIT",
    copyright: "Copyright (c) 2013 Marek Majkowski",
    source: "https://github.com/python/cpython/blob/main/Python/pyhash.c",
  },
  {
    name: "dtoa",
    license: "dtoa",
    source: "https://github.com/python/cpython/blob/main/Python/dtoa.c",
  },
  {
    name: "cfuhash",
    license: "BSD-3-Clause",
    copyright: "Copyright (c) 2005 Don Owens. All rights reserved.",
    source: "https://github.com/python/cpython/blob/main/Python/hashtable.c",
  },
  {
    name: "Global Unbounded Sequences",
    license: "BSD-2-Clause",
    copyright: "Copyright (c) 2019, 2020 Jeffrey Roberson",
    source: "https://github.com/python/cpython/blob/main/Python/qsbr.c",
  },
  {
    name: "pyzstd",
    license: "BSD-3-Clause",
    copyright: "Copyright (c) 2020-present Ma Lin and contributors. All rights reserved.",
    source: "https://github.com/Rogdham/pyzstd",
  },
  {
    name: "uvloop (parts of asyncio)",
    license: "MIT",
    copyright: "Copyright (c) 2015-2021 MagicStack Inc.",
    source: "https://github.com/MagicStack/uvloop",
  },
  {
    name: "Unicode Character Database",
    license: "Unicode-3.0",
    source: "https://www.unicode.org/ucd/",
  },
];
