recognition = declare_dependency(dependencies: protocol)
