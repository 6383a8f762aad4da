# Imitates the hipify scripts, which rename CUDA's words in every file of a project: in code,
# strings and comments alike, but only whole words. It renames some that they leave.

# Changes `text`. `from` has one group, which `to` may give as \2.
function(rename from to)
    # Twice, because two neighbours share the character between them.
    foreach(pass first second)
        string(REGEX REPLACE "([^A-Za-z0-9_])${from}([^A-Za-z0-9_])" "\\1${to}\\3" text "${text}")
    endforeach()
    set(text "${text}" PARENT_SCOPE)
endfunction()

function(rename_for_hip name folder)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_dir}/${name})
    file(READ ${runtime_dir}/${name} text)

    rename("(cudaError|cudaError_enum|CUresult)" hipError_t)
    rename("(CUDA_SUCCESS)" hipSuccess)
    rename("(__CUDACC__)" __HIPCC__)
    rename("(curand)" hiprand)
    rename("cuda([A-Z][A-Za-z_]*)" "hip\\2")
    rename("cu(GetError[A-Za-z]*)" "hipDrv\\2")
    rename("cu(blas[A-Z][A-Za-z_]*|dnn[A-Z][A-Za-z_]*|sparse[A-Z][A-Za-z_]*)" "hip\\2")
    rename("nv(rtc[A-Z][A-Za-z]*)" "hip\\2")

    if(text MATCHES "[^_]cuda(Get|Peek)")
        message(FATAL_ERROR "the imitation of hipify has missed a name in ${name}")
    endif()
    file(WRITE ${folder}/${name}.new "${text}")
    configure_file(${folder}/${name}.new ${folder}/${name} COPYONLY)
endfunction()
