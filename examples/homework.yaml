id: homework
title: "Homework: fitting a line"
problems: [knee-height, chicago-temperatures, mpg]
