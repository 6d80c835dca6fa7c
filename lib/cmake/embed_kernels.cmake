# Writes the kernels of FOLDER into the C++ source OUTPUT.
file(GLOB names RELATIVE ${FOLDER} ${FOLDER}/*.cl ${FOLDER}/*.h)
set(items "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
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
