kernel_resources = gnome.compile_resources('kernels', 'kernels.gresource.xml', c_name: 'clg_kernels')
