# cmake -DNAME=symbol -DOUTPUT=file.c "-DINPUTS=a;b" -P embed.cmake
#
# Writes a C file that defines NAME as the inputs' bytes, one file after the other, and a NUL.
set(bytes "")
foreach(input IN LISTS INPUTS)
  file(READ ${input} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," hex "${hex}")
  string(APPEND bytes "${hex}\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"report/page.h\"\n\nconst unsigned char ${NAME}[] = {\n${bytes}0};\n")
