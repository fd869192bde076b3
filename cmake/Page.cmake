function(muster_embed_page result)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded_page.inc CONTENT "")
  set(${result} ${PROJECT_BINARY_DIR}/generated/embedded_page.inc PARENT_SCOPE)
endfunction()
