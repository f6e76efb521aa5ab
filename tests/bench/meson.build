subdir('sweep')
subdir('input')
subdir('library')
subdir('daemon')
