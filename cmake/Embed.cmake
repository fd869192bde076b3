# A script: writes OUTPUT, a list of initialisers `{"path", {"bytes", size}},` for the FILES under ROOT.
set(entries "")
foreach(path ${FILES})
  file(READ ${ROOT}/${path} hex HEX)
  file(SIZE ${ROOT}/${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "{\"${path}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
