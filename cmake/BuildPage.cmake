# A script: copies the SOURCES under SOURCE_DIR to STAGE, builds the page there, and embeds it in OUTPUT.
cmake_minimum_required(VERSION 3.25)

find_program(npm npm)
if(NOT npm)
  message(FATAL_ERROR "The page is built with npm, which is not on PATH. Install Node.js 18 or later, and npm.")
endif()
set(web ${STAGE}/web)

function(run_npm)
  execute_process(COMMAND ${npm} --no-update-notifier ${ARGN} WORKING_DIRECTORY ${web}
                  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    message(NOTICE "${output}")
    message(FATAL_ERROR "'npm ${command}' failed in ${web}, as it says above.")
  endif()
endfunction()

# A source that is gone must not linger in the copy.
file(REMOVE_RECURSE ${web}/src ${web}/build ${STAGE}/built)
foreach(path ${SOURCES})
  configure_file(${SOURCE_DIR}/${path} ${STAGE}/${path} COPYONLY)
endforeach()

# The stamp is written last, and goes with node_modules, so an install that was cut short is made again.
file(SHA256 ${web}/package-lock.json lock)
if(NOT EXISTS ${web}/node_modules/.installed-${lock})
  run_npm(ci --include=dev --ignore-scripts --prefer-offline --no-audit --no-fund)
  file(TOUCH ${web}/node_modules/.installed-${lock})
endif()

set(ENV{PROTOC} ${PROTOC})
set(ROOT ${STAGE}/built)
run_npm(run build -- ${ROOT})
file(GLOB_RECURSE FILES RELATIVE ${ROOT} ${ROOT}/*)
include(${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
