# Writes the kernels of FOLDER into the C++ source OUTPUT.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*.cl ${FOLDER}/*.h)
set(items "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  # MSVC limits the length of one literal, so each paragraph gets its own.
  string(REPLACE "\n\n" "\n)kernel\" R\"kernel(\n" text "${text}")
  string(APPEND items "      {\"${name}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(
  WRITE ${OUTPUT}
  "#include \"opencl/sources.hpp\"

const std::map<std::string_view, std::string_view>& edgematch::detail::embedded_kernels() {
  static const std::map<std::string_view, std::string_view> files{
${items}  };
  return files;
}
")
